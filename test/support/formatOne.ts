// What the frozen saves in test/formats/1 must give, in this release and every later one.
import { readFileSync } from "node:fs";
import { expect } from "vitest";
import { Api } from "../../client/net/api.ts";
import { GameSession } from "../../client/net/session.ts";
import { ascentSave } from "../../server/game/save.ts";

export const FORMAT_ONE = new URL("../formats/1/", import.meta.url);
export const EXPORT = readFileSync(new URL("export.json", FORMAT_ONE), "utf8");

/** The player's first picture of a game. */
async function firstSight(api, id) {
  const session = new GameSession(api, id);
  const seen = await new Promise((resolve) => {
    session.on("tick", () => {
      const { state, sheet, member, stage } = session;
      resolve({
        world: state.world.toJSON(),
        sheet: sheet.toJSON(),
        member: member.toJSON(),
        stage: stage.toJSON(),
      });
    });
  });
  await session.leave();
  return seen;
}

/** Every stored value comes back from a restore of the world and all its characters. */
function expectWhole({ world, characters }) {
  const live = ascentSave.restore({ world, characters });
  for (const id of Object.keys(characters)) live.admit(id);
  expect(live.notes).toEqual([]);
  const frozen = JSON.parse(EXPORT);
  const expected = ascentSave.migrate({ world: frozen.world, characters: frozen.characters }, 1);
  expect(live.capture()).toMatchObject(expected);
}

export async function expectMidGame(owner, id) {
  expectWhole(await owner.exportGame(id));
  const { world, sheet, member, stage } = await firstSight(owner, id);
  expect(member).toMatchObject({ name: "Red", level: "level3", maxHealth: 150 });
  expect(sheet).toMatchObject({
    gold: 613,
    score: 3810,
    lives: 3,
    activeSlot: 4,
    shieldHeld: true,
    ballisticShieldHeld: true,
    pets: ["Bird", "Spirit"],
    activePet: "Spirit",
    tutorialDone: ["move", "jump", "pickUp", "useItem", "talk", "shrine"],
  });
  expect(sheet.slots.slice(0, 5).map(({ quantity, name }) => `${quantity} ${name}`)).toEqual([
    "1 Basic Sword",
    "1 Basic Bow",
    "20 Basic Dagger",
    "1 Basic Axe (Tier 2)",
    "4 Health Potion (Tier 3)",
  ]);
  expect(sheet.effects.map(({ id }) => id)).toEqual([
    "ballisticShield",
    "sword_damage",
    "shield_durability",
    "player_speed",
    "DAMAGE",
    "regeneration",
  ]);
  expect(sheet.perks.flatMap(({ id, active }) => (active ? [id] : []))).toEqual([
    "thickSkin",
    "timeLord",
  ]);
  expect(world).toMatchObject({
    difficulty: "HARD",
    npcsCanBeHurt: true,
    kills: 15,
    questsCompleted: 1,
    tortoisesFound: 1,
    labyrinthSeed: "minos",
    clearedRooms: ["labyrinth-1-0_0", "labyrinth-1--1_0", "labyrinth-1--3_2"],
    litShrines: ["level1:gate-shrine"],
    bossesDefeated: ["nether-hounds-den:boss"],
    quests: [
      { dialogueState: "CLEARING" },
      { dialogueState: "DONE" },
      { dialogueState: "CHECKING" },
      { npcKilled: true },
    ],
  });
  expect(sheet.shop.map(({ inStock }) => inStock).slice(0, 2)).toEqual([false, true]);
  expect(stage.frozen).toBe(true);
  expect(Object.values(stage.enemies).find(({ boss }) => boss)).toMatchObject({
    kind: "zeus",
    phase: 1,
  });
}

export async function expectFormatOneGames(url) {
  const [owner, friend] = ["1", "2"].map((digit) => new Api(url, digit.repeat(28)));
  const { slots } = await owner.games();
  expect(slots).toMatchObject([
    { name: "New", status: "ok", difficulty: "NORMAL", level: "level1", completed: false },
    { name: "Mid-game", status: "ok", score: 3810, party: ["Red", "Blue", "Green", "Gold"] },
    { name: "Completed", status: "ok", difficulty: "EASY", level: "level3", completed: true },
    null,
  ]);
  const [fresh, midGame, completed] = slots.map((game) => game?.id);

  expect(await firstSight(owner, fresh)).toMatchObject({
    world: { labyrinthSeed: "knossos", kills: 0 },
    sheet: { gold: 50, lives: 3 },
  });

  await expectMidGame(owner, midGame);
  const guest = await firstSight(friend, midGame);
  expect(guest).toMatchObject({ member: { level: "labyrinth-1--3_2" }, sheet: { gold: 265 } });
  expect(Object.values(guest.sheet.stalls).filter(({ inStock }) => !inStock)).toHaveLength(1);
  const history = await owner.history(midGame);
  expect(history).toMatchObject([{ kind: "manual", by: "Red" }, { kind: "start" }]);
  await owner.restore(midGame, history[0].id);
  expect((await firstSight(owner, midGame)).sheet.gold).toBe(613);

  const { world, stage } = await firstSight(owner, completed);
  expect(world.winTier).toBe("GLORY");
  expect(Object.values(stage.enemies).some(({ boss }) => boss)).toBe(false);
}
