import { describe, expect, test } from "vitest";
import { ascentSave, newGameDocument, restartDocument } from "../../../server/game/save.ts";
import { OFFERINGS } from "../../../shared/content/offerings.ts";
import { Button } from "../../../shared/movement/buttons.ts";
import {
  act,
  carried,
  dropped,
  enemiesOf,
  expectRefused,
  fillBag,
  give,
  goTo,
  kill,
  newDocument,
  open,
  openWith,
  pickupsOf,
  reload,
  resultsOf,
  run,
  slay,
  stand,
  start,
  talkTo,
} from "./playground.ts";

const PAIR = ["ann", "bob"];
const SHRINE = "level1:gate-shrine";
const ownedBy = ({ world }, id) => world.droppedLoot.filter(({ owner }) => owner === id);
const walkAwayAndBack = (game, member) => {
  run(game, 20, Button.left, member);
  run(game, 40, Button.right, member);
};

describe("loot is each hero's own", () => {
  test("a death pile cannot be taken by a friend, until its owner leaves the party", () => {
    const first = start({}, PAIR).game;
    give(first, { kind: "AXE" });
    kill(first);
    const { game, bob } = reload(first);
    walkAwayAndBack(game, "bob");
    const axe = pickupsOf(bob).find(({ owner, item }) => owner && item.kind === "AXE");
    stand(bob, axe);
    expectRefused(game, { type: "pickUp", id: axe.key }, /belongs to a friend/, "bob");
    expect([bob.gold, ownedBy(game, "ann").length]).toEqual([50, 2]);
    game.expel("ann");
    walkAwayAndBack(game, "bob");
    expect([bob.gold, carried(bob)[3], dropped(game)]).toEqual([100, "1 Basic Axe", []]);
  });

  test("a boss drops for everyone playing, and nothing more for one who joins afterwards", () => {
    const { game, ann } = start({}, PAIR);
    goTo(game, "nether-hounds-den:boss");
    slay(
      game,
      enemiesOf(ann).find(({ boss }) => boss),
    );
    game.join("cy");
    const counts = [...PAIR, "cy", undefined].map((id) => ownedBy(reload(game).game, id).length);
    expect(counts).toEqual([counts[0], counts[0], 0, 0]);
    expect(counts[0]).toBeGreaterThan(1);
  });

  test("an enemy's gold and a level's find go to each friend in the level, and no other", () => {
    const { game, ann, bob } = start({}, [...PAIR, "cy"]);
    act(game, { type: "tp", level: "level2" }, "cy");
    const find = pickupsOf(ann).find(({ item }) => item);
    stand(ann, find);
    act(game, { type: "pickUp", id: find.key });
    expect(game.world.droppedLoot).toMatchObject([{ owner: "bob", item: find.item }]);
    const [enemy] = enemiesOf(ann);
    slay(game, enemy);
    expect([bob.gold, game.character("cy").gold]).toEqual([50 + enemy.kind.gold, 50]);
  });

  test("each hero of a format 1 game keeps the stock that the party had left", () => {
    const old = { world: { shopItemSlots: [2, 3] }, characters: { ann: {}, bob: {} } };
    const { game, notes } = open(ascentSave.migrate(old, 1), [...PAIR, "cy"]);
    const stocks = game.world.online.map(({ shopItemSlots }) => shopItemSlots.length);
    expect([stocks, notes]).toEqual([[2, 2, 8], []]);
  });
});

test("dropped gold lies until a friend takes it, or its owner comes back for it", () => {
  const first = start().game;
  expectRefused(first, { type: "dropGold", quantity: 51 }, /only 50/);
  act(first, { type: "dropGold", quantity: 30 });
  const { game, ann } = reload(first);
  run(game, 30);
  expect([ann.gold, dropped(game)]).toEqual([20, ["level1: 30 Gold"]]);
  game.join("bob");
  run(game, 1);
  expect(game.character("bob").gold).toBe(80);
  act(game, { type: "dropGold", quantity: 20 });
  game.leave("bob");
  walkAwayAndBack(game, "ann");
  expect(ann.gold).toBe(20);
});

describe("the bag", () => {
  test.each([
    ["dropped", (game) => act(game, { type: "drop", slot: 1 })],
    ["lost in a death", (game) => kill(game)],
  ])("gives a starting weapon's slot to a better one, and back when that is %s", (_how, lose) => {
    const first = start().game;
    fillBag(first);
    give(first, { kind: "SWORD", tier: 2 });
    const { game, ann } = reload(first);
    expect(carried(ann)[0]).toBe("1 Basic Sword (Tier 2)");
    lose(game);
    expect([ann.slots[0], ann.stowed]).toMatchObject([{ tier: 1, starter: true }, []]);
    expect(dropped(game)).toContain("level1: 1 Basic Sword (Tier 2)");
  });

  test("keeps every tier of a potion in one slot, strongest first, and loses none", () => {
    const first = start().game;
    for (const tier of [2, 1, 3, 1]) give(first, { kind: "SPEED_BUFF", tier });
    const { game, ann } = reload(first);
    expect(carried(ann).slice(3)).toEqual(["1 Speed Potion (Tier 3)"]);
    act(game, { type: "useSlot", slot: 4 });
    expect(carried(ann).slice(3)).toEqual(["1 Speed Potion (Tier 2)"]);
    kill(game);
    expect(dropped(game)).toEqual(
      ["1 Speed Potion (Tier 2)", "2 Speed Potion", "50 Gold"].map((each) => `level1: ${each}`),
    );
  });

  test("puts what a full stack cannot hold under it, and brings it up when that is gone", () => {
    const first = start().game;
    for (const quantity of [7, 7, 7]) give(first, { kind: "HEALTH_POTION", quantity });
    const { game, ann } = reload(first);
    for (const quantity of [9, 9, 3]) {
      expect(carried(ann).slice(3)).toEqual([`${quantity} Health Potion`]);
      act(game, { type: "drop", slot: 4 });
    }
    expect([carried(ann).length, ann.stowed]).toEqual([3, []]);
  });

  test("opens a second slot for a kind only when nine stacks share the first", () => {
    const { game, ann } = start();
    for (let stack = 0; stack < 10; stack++) give(game, { kind: "HEALTH_POTION", quantity: 9 });
    expect([carried(ann).length, ann.stowed.length]).toEqual([5, 8]);
  });

  function besideADropped(spec) {
    const scene = start({}, PAIR);
    act(scene.game, { type: "drop", slot: give(scene.game, spec, "bob") }, "bob");
    return { ...scene, pickUp: { type: "pickUp", id: pickupsOf(scene.ann).at(-1).key } };
  }

  test("takes a weapon that is no better than one carried only on a press", () => {
    const { game, ann, pickUp } = besideADropped({ kind: "SWORD" });
    run(game, 10);
    expect(carried(ann)).toHaveLength(3);
    act(game, pickUp);
    expect(carried(ann)[3]).toBe("1 Basic Sword");
  });

  test.each([
    [4, "level1: 3 Health Potion"],
    [1, "level1: 1 Keepsake"],
  ])("when full and with slot %i selected, swaps in one press and leaves %s", (slot, left) => {
    const { game, ann, pickUp } = besideADropped({ kind: "AXE" });
    give(game, { kind: "HEALTH_POTION", quantity: 3 });
    fillBag(game);
    act(game, { type: "selectSlot", slot });
    act(game, pickUp);
    run(game, 10);
    expect(dropped(game)).toEqual([left]);
    expect(carried(ann)).toContain("1 Basic Axe");
  });
});

describe("at a shrine", () => {
  test("perks can be changed, and health does not outlast its perk", () => {
    const { game, ann } = openWith({ perks: [{ id: "thickSkin", unlocked: true }] });
    const choose = (...perks) => ({ type: "choosePerks", perks });
    expectRefused(game, choose("thickSkin"), /No shrine/);
    goTo(game, SHRINE);
    expectRefused(game, choose("timeLord"), /not unlocked/);
    act(game, choose("thickSkin"));
    run(game, 1);
    expect(ann.health).toBe(150);
    act(game, choose());
    expect(ann.health).toBe(100);
  });

  test("offerings cost more each time, run out, and outlast a death", () => {
    const first = openWith({ gold: 9000 });
    const offer = (id) => ({ type: "makeOffering", id });
    expectRefused(first.game, offer("vigour"), /No shrine/);
    goTo(first.game, SHRINE);
    expectRefused(first.game, offer("lives"), /no more/);
    for (const id of ["vigour", "might"]) {
      for (const _price of OFFERINGS[id].prices) act(first.game, offer(id));
      expectRefused(first.game, offer(id), /no more/);
    }
    expect(first.ann.gold).toBe(9000 - 2100);
    kill(first.game);
    expect(reload(first.game).ann.stats).toMatchObject({ maxHealth: 150, damagePercent: 125 });
  });

  test("a hero does not rise after a Try again, until they have touched one anew", () => {
    const { game } = start();
    goTo(game, SHRINE);
    run(game, 1);
    kill(game);
    act(game, { type: "tryAgain", perks: [] });
    kill(game);
    expectRefused(game, { type: "respawn" }, /not touched a shrine/);
  });
});

test("Hermes carries on the quest of an NPC who was killed", () => {
  const { game, world, ann } = openWith({}, { killedNpcIds: ["level1:wizard"] });
  expect(talkTo(game, "level1:hermes")).toMatch(/From the late/);
  for (const enemy of enemiesOf(ann).slice(0, world.quests[1].goal)) slay(game, enemy);
  talkTo(game, "level1:hermes");
  expect(world.completedQuestsByKind.enemiesKilled).toBe(1);
});

test("a restart draws a new Labyrinth, unless its seed was chosen", () => {
  const seedOf = ({ world }) => world.labyrinth.seed;
  const drawn = newGameDocument({ seed: "a", difficulty: "EASY", mapSize: 8 });
  const once = restartDocument(drawn, "b");
  expect(new Set([drawn, once, restartDocument(once, "c")].map(seedOf)).size).toBe(3);
  expect(seedOf(restartDocument(newDocument(), "b"))).toBe("maze");
});

test("a level's loot seed is logged, the same each time that it is built", () => {
  const remarksOf = (game) =>
    resultsOf(game, () => act(game, { type: "tp", level: "level2" }))[0].remarks;
  const first = start().game;
  const remarks = remarksOf(first);
  expect(remarks).toEqual([`Loot seed for level2: ${first.world.lootSeeds.get("level2")}`]);
  act(first, { type: "tp", level: "level1" });
  expect(remarksOf(reload(first).game)).toEqual(remarks);
});
