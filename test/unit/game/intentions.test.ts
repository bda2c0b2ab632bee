import { expect, test } from "vitest";
import { PASSAGE_DOOR } from "../../../shared/content/passage.ts";
import {
  act,
  carried,
  enemiesOf,
  expectRefused,
  give,
  goTo,
  hit,
  openExits,
  reload,
  run,
  slay,
  stand,
  start,
  talkTo,
} from "./playground.ts";

function atHermes(members = ["ann"]) {
  const playground = start({}, members);
  goTo(playground.game, "level1:hermes");
  playground.game.character("ann").gold = 500;
  return playground.game;
}

test("an action sent again gets its first outcome and changes nothing, also after a reload", () => {
  const game = atHermes();
  const spin = { type: "spin", kind: "standard", once: "a1" };
  const prize = act(game, spin);
  const again = reload(game).game;
  const before = again.capture();
  expect(act(again, spin)).toBe(prize);
  expect(again.capture()).toEqual(before);
  act(again, { type: "buyUpgrade", id: "endurance", once: "a2" });
  expect(again.character("ann").gold).toBe(game.character("ann").gold - 20);
});

test("an id is its sender's alone, and outlives the screen that its action left", () => {
  const game = atHermes(["ann", "ben"]);
  const buy = { type: "buyUpgrade", id: "endurance", once: "a1" };
  act(game, buy);
  act(game, buy, "ben");
  expect(game.character("ben").gold).toBe(30);

  for (const enemy of enemiesOf(game.character("ann"))) slay(game, enemy);
  openExits(game);
  goTo(game, PASSAGE_DOOR);
  const steps = [
    { type: "enterDoor", id: PASSAGE_DOOR, once: "a2" },
    { type: "endCutscene", once: "a3" },
  ];
  for (const action of steps) act(game, action);
  const again = reload(game).game;
  for (const action of steps) act(again, action);
  expect(again.world.passages.get("ann").scene).toBe("minigame");
});

test("the Upgrade Stone goes on the weapon in hand, whatever was stepped over to reach it", () => {
  const { game } = start();
  const slot = give(game, { kind: "UPGRADE_STONE" });
  for (let step = 2; step <= slot; step++) act(game, { type: "selectSlot", slot: step });
  act(game, { type: "useSlot", slot });
  expect(
    game
      .character("ann")
      .slots.slice(0, 3)
      .map(({ tier }) => tier),
  ).toEqual([2, 1, 1]);
});

test("the shield that is asked for is the one that rises", () => {
  const { game } = start();
  give(game, { kind: "BALLISTIC_SHIELD" });
  expectRefused(game, { type: "raiseShield", kind: "SHIELD" }, /no such shield/);
  give(game, { kind: "SHIELD" });
  act(game, { type: "raiseShield", kind: "SHIELD" });
  expect(game.character("ann")).toMatchObject({ shieldHeld: false, ballisticShieldHeld: true });
});

test("part of a stack can be sold", () => {
  const game = atHermes();
  const slot = give(game, { kind: "HEALTH_POTION", quantity: 3 });
  const ann = game.character("ann");
  expectRefused(game, { type: "sell", slot, quantity: 4 }, /only 3/);
  act(game, { type: "sell", slot, quantity: 1 });
  expect(carried(ann)[slot - 1]).toBe("2 Health Potion");
  expect(ann.gold).toBe(500 + ann.slots[slot - 1].sellPrice);
});

test("a quest's deeds count once towards perks", () => {
  const game = atHermes();
  talkTo(game, "level1:hermes");
  for (const kind of ["SHIELD", "BALLISTIC_SHIELD"]) give(game, { kind });
  talkTo(game, "level1:hermes");
  const ann = game.character("ann");
  expect(ann.questRewardsClaimed).toEqual(["hermes"]);
  expect(ann.perks.find(({ id }) => id === "shieldMaster").progress).toBe(2);
});

test("a pause protects its player after a friend joins, until they resume", () => {
  const { game } = start();
  const ann = game.character("ann");
  stand(
    ann,
    enemiesOf(ann).find(({ id }) => id === "level1:first-shade"),
  );
  act(game, { type: "buyUpgrade", id: "endurance" });
  const { remainingSteps } = ann.upgrades[0];
  game.tick([{ type: "pause", memberId: "ann", wanted: true }]);
  game.join("ben");
  run(game, 600);
  expect([ann.health, ann.upgrades[0].remainingSteps]).toEqual([100, remainingSteps]);

  game.tick([{ type: "pause", memberId: "ann", wanted: false }]);
  game.tick([{ type: "pause", memberId: "ann", wanted: true }]);
  run(game, 600);
  expect(ann.health).toBeLessThan(100);
});

test("a hero remembers where their belongings dropped until they have been back", () => {
  const { game: first } = start();
  goTo(first, "level1:crossroads-shrine");
  run(first, 2);
  hit(first, 999);
  const { game } = reload(first);
  act(game, { type: "tryAgain", perks: [] });
  run(game, 2);
  const ann = game.character("ann");
  expect(ann.deathPile.level).toBe("level1");
  stand(ann, ann.deathPile);
  run(game, 2);
  expect(ann.deathPile).toBeNull();
  expect(ann.gold).toBeGreaterThanOrEqual(50);
});
