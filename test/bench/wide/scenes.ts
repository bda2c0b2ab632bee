// For each action, what has to be true for it to be accepted. A scene returns the action's fields.
import { createItem } from "../../../server/game/inventory/item.ts";
import { strikeHero } from "../../../server/game/life/health.ts";
import { SPIN_KINDS, UPGRADE_IDS } from "../../../shared/content/ids.ts";
import { placeBody } from "../../../shared/movement/body.ts";

const POTION_SLOT = 4;
const FREE_SLOT = 5;

function standAt(hero, spots, id) {
  placeBody(
    hero.body,
    spots.find((spot) => spot.id === id),
  );
  return { id };
}

const atDoor = (hero, id) => standAt(hero, hero.stage.level.doors, id);
const atHermes = (fields) => (hero) => {
  const spot = standAt(hero, hero.stage.level.npcs, "level1:hermes");
  return fields ?? spot;
};

const atShrine = (fields) => (hero) => {
  placeBody(hero.body, hero.stage.level.shrines[0]);
  return fields;
};

function pickUp(hero) {
  const pickup = [...hero.stage.pickups.byKey.values()].findLast(({ item }) => item?.sellPrice > 0);
  placeBody(hero.body, pickup);
  return { id: pickup.key };
}

function die(hero, game) {
  Object.assign(hero, { protectedSteps: 0, lastShrineId: hero.stage.level.shrines[0].id });
  strikeHero(hero, { damage: 9999, direction: 1, petrifySteps: 0 }, game.world);
  if (hero.activity === "downed") game.act(hero.id, { type: "giveUp" });
  return {};
}

function enterPassage(hero, game) {
  hero.passageDone = false;
  game.world.lootSeeds = new Map(game.world.lootSeeds).set("level2", "2");
  game.act(hero.id, { type: "enterDoor", ...atDoor(hero, "level1:to-level2") });
  return {};
}

const given = (state, fields) => (hero) => {
  Object.assign(hero, state);
  return { ...fields };
};

export function equip(hero) {
  Object.assign(hero, { gold: 9999, health: 10, pets: [], activePet: null });
  Object.assign(hero, { shieldSteps: 0, ballisticShieldSteps: 0, upgrades: [] });
  hero.slots = hero.slots
    .with(POTION_SLOT - 1, createItem({ kind: "HEALTH_POTION" }))
    .with(FREE_SLOT - 1, undefined);
}

export const SCENES = {
  enterDoor: (hero) => atDoor(hero, "level1:to-labyrinth"),
  talk: atHermes(),
  pickUp,
  useSlot: () => ({ slot: POTION_SLOT }),
  selectSlot: () => ({ slot: 2 }),
  drop(hero, game) {
    // The ground may be at its limit.
    game.act(hero.id, { type: "pickUp", ...pickUp(hero) });
    return { slot: POTION_SLOT };
  },
  raiseShield: given({ shieldHeld: true }),
  freezeTime(hero) {
    for (const perk of hero.perks) if (perk.id === "timeLord") perk.active = perk.unlocked = true;
    return {};
  },
  buyItem: atHermes({ slot: 2 }),
  buyFromStall(hero, game, shopRoom) {
    game.act(hero.id, { type: "tp", level: shopRoom });
    const { stalls } = hero.stage.level;
    return standAt(hero, stalls, stalls[0].id);
  },
  sell: atHermes({ slot: POTION_SLOT }),
  spin: atHermes({ kind: SPIN_KINDS[0] }),
  buyPet: atHermes({ name: "Bat" }),
  choosePet: given({ pets: ["Bat"] }, { name: "Bat" }),
  buyUpgrade: () => ({ id: UPGRADE_IDS[0] }),
  dropGold(hero, game) {
    game.act(hero.id, { type: "pickUp", ...pickUp(hero) });
    return { quantity: 1 };
  },
  choosePerks: atShrine({ perks: [] }),
  makeOffering: atShrine({ id: "vigour" }),
  goToFriend(_hero, game) {
    game.join("friend");
    return { memberId: "friend" };
  },
  call: given({ nextCallStep: 0 }, { call: "here" }),
  askForLoad: () => ({ checkpoint: "1" }),
  vote(_hero, game) {
    game.join("friend");
    game.act("friend", { type: "askForLoad", checkpoint: "1" });
    return { agrees: false };
  },
  giveUp: given({ activity: "downed", health: 0 }),
  respawn: die,
  tryAgain: (hero, game) => ({ ...die(hero, game), perks: [] }),
  leaveWinScreen: given({ activity: "won" }),
  endCutscene: enterPassage,
  stopMarker(hero, game) {
    enterPassage(hero, game);
    game.act(hero.id, { type: "endCutscene" });
    game.tick([], 60);
    return { step: 60 };
  },
  tp: () => ({ level: "level2" }),
};
