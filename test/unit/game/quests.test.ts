import { describe, expect, test } from "vitest";
import { createItem } from "../../../server/game/inventory/item.ts";
import { restartDocument } from "../../../server/game/save.ts";
import { LEVELS } from "../../../shared/content/levels/index.ts";
import { QUESTS } from "../../../shared/content/quests.ts";
import { Button } from "../../../shared/movement/buttons.ts";
import {
  act,
  carried,
  enemiesOf,
  expectRefused,
  fillBag,
  give,
  goTo,
  hit,
  newDocument,
  open,
  openWith,
  pickupsOf,
  reload,
  run,
  savedAnn,
  slay,
  stand,
  start,
  talkTo,
} from "./playground.ts";

const WIZARD = "level1:wizard";
const stateOf = (game, id) => game.capture().world.npcs.find((npc) => npc.id === id).dialogueState;
const npcOf = ({ stage }, id) => stage.creatures.find((creature) => creature.id === id);

function kill(game, count) {
  for (const enemy of enemiesOf(game.character("ann")).slice(0, count)) slay(game, enemy);
}

function finishWizardsQuest(game) {
  talkTo(game, WIZARD);
  kill(game, 3);
  return talkTo(game, WIZARD);
}

const REWARD = `1 ${createItem(QUESTS.wizard.reward).name}`;

describe("a quest", () => {
  test("counts from when it was accepted, through a load and a Try Again", () => {
    const first = start().game;
    kill(first, 2);
    talkTo(first, WIZARD);
    kill(first, 2);
    hit(first, 999);
    act(first, { type: "tryAgain", perks: [] });

    const { game, ann } = reload(first);
    expect(talkTo(game, WIZARD)).toMatch(/1 more/);
    kill(game, 1);
    expect(stateOf(game, WIZARD)).toBe("CLEARING");
    talkTo(game, WIZARD);
    talkTo(game, WIZARD);
    expect(carried(ann)).toEqual([REWARD, "1 Basic Bow", "20 Basic Dagger"]);
    expect(reload(game).game.capture().world).toMatchObject({
      completedQuestsByKind: { enemiesKilled: 1 },
      questCounters: { questEnemiesKilled: 5 },
    });
  });

  test.each([
    [
      "level2:philosopher",
      (game) => Array.from({ length: 10 }, () => [run(game, 30), run(game, 1, Button.jump)]),
    ],
    ["level2:satyr", (game) => act(game, { type: "buyUpgrade", id: "attack_speed" })],
    ["level1:hermes", (game) => ["SHIELD", "BALLISTIC_SHIELD"].map((kind) => give(game, { kind }))],
  ])("of %s can be met and handed in", (id, meet) => {
    const { game } = start();
    talkTo(game, id);
    talkTo(game, id);
    expect(stateOf(game, id)).toBe("CHECKING");
    meet(game);
    talkTo(game, id);
    expect(stateOf(game, id)).toBe("DONE");
  });

  test("waits in ERROR while there is no room for the reward", () => {
    const { game } = start();
    give(game, { kind: "SWORD", tier: 2 });
    fillBag(game);
    expect(finishWizardsQuest(game)).toMatch(/Make room/);
    expect(stateOf(reload(game).game, WIZARD)).toBe("ERROR");
    act(game, { type: "drop", slot: 4 });
    talkTo(game, WIZARD);
    expect(stateOf(game, WIZARD)).toBe("DONE");
  });

  test("rewards every member once, even one who was away, or who came later", () => {
    const first = start({}, ["ann", "bob", "cy"]).game;
    first.leave("cy");
    finishWizardsQuest(first);
    const { game } = reload(first);
    game.join("cy");
    game.join("di");
    run(game, 130);
    const got = ["bob", "cy", "di"].map((id) => carried(game.character(id))[0]);
    expect(got).toEqual([REWARD, REWARD, REWARD]);
  });

  test("rewards a member who has been away since a Restart", () => {
    const { game } = open(restartDocument(start({}, ["ann", "bob"]).game.capture(), "again"));
    finishWizardsQuest(game);
    game.join("bob");
    run(game, 60);
    expect(carried(game.character("bob"))).toContain(REWARD);
  });

  const allDead = { killedEnemyIds: LEVELS.flatMap(({ enemies }) => enemies.map(({ id }) => id)) };

  test.each([
    [WIZARD, allDead],
    ["level2:satyr", allDead],
    [
      "level1:hermes",
      { collectedLootIds: LEVELS.flatMap(({ lootSpots }) => lootSpots.map(({ id }) => id)) },
    ],
  ])("of %s can still be finished when the world has run out", (id, world) => {
    const { game } = openWith({ gold: 0 }, world);
    talkTo(game, id);
    talkTo(game, id);
    expect(stateOf(game, id)).toBe("DONE");
  });

  test.each([
    ["an unknown state", { dialogueState: "SULKING" }],
    ["no quest for its state", { dialogueState: "CLEARING" }],
    ["another NPC's quest", { dialogueState: "CHECKING", questType: "jumpquest", amountToDo: 5 }],
    ["a negative amount", { dialogueState: "CHECKING", questType: "enemiesquest", amountToDo: -5 }],
  ])("saved with %s starts again, with a note", (_, saved) => {
    const { game, notes } = openWith({}, { npcs: [{ id: WIZARD, ...saved }] });
    expect(stateOf(game, WIZARD)).toBe("LOGGING");
    expect(notes).not.toEqual([]);
  });

  test("has counters that load clamped, and a ledger without unknown kinds", () => {
    const { world, notes } = openWith(
      {},
      { questCounters: { questJumps: -4 }, completedQuestsByKind: { jump: 1, juggling: 7 } },
    );
    expect([
      world.questCounters.jump,
      Object.values(world.completedQuestsByKind),
      notes.length,
    ]).toEqual([0, [1, 0, 0, 0], 2]);
  });

  test("does not count a jump twice when late input takes it back and makes it again", () => {
    const { game, ann, world } = start();
    for (const jumps of [1, 0, 1, 2]) {
      ann.body.jumps = jumps;
      run(game, 1);
    }
    expect(world.questCounters.jump).toBe(2);
  });
});

describe("an NPC", () => {
  test("can be hurt only if the owner allows it, and Hermes never", () => {
    const { game, ann } = start();
    slay(game, npcOf(ann, WIZARD));
    expect(npcOf(ann, WIZARD).health).toBe(50);
    game.command({ type: "settings", npcsCanBeHurt: true });
    for (const id of [WIZARD, "level1:hermes"]) slay(game, npcOf(ann, id));
    expect(game.capture().world).toMatchObject({
      killedNpcIds: [WIZARD],
      killedEnemyIds: [],
      questCounters: { questEnemiesKilled: 0 },
    });
  });

  test("that was killed drops what it had and stays dead", () => {
    const first = start({ npcsCanBeHurt: true });
    slay(first.game, npcOf(first.ann, WIZARD));
    const { game, ann, world } = reload(first.game);
    expect(npcOf(ann, WIZARD)).toBeUndefined();
    expect([...world.droppedLoot].map(({ item }) => item.kind)).toEqual(["GOLD", "REGENERATION"]);
    goTo(game, WIZARD);
    expectRefused(game, { type: "talk", id: WIZARD }, /nobody/);
  });

  test.each([
    [WIZARD, true],
    ["level2:satyr", true],
    ["level2:philosopher", false],
  ])("%s fights back when struck: %s", (id, fights) => {
    const killedEnemyIds = LEVELS.flatMap(({ enemies }) => enemies.map((enemy) => enemy.id));
    const { game, ann } = openWith({}, { killedEnemyIds });
    game.command({ type: "settings", npcsCanBeHurt: true });
    goTo(game, id);
    run(game, 200);
    expect(ann.health).toBe(100);
    run(game, 1, Button.attack);
    run(game, 70);
    expect([npcOf(ann, id).health, ann.health < 100]).toEqual([30, fights]);
  });
});

describe("tortoises", () => {
  function findAll(game) {
    const ann = game.character("ann");
    for (const { id } of LEVELS) {
      act(game, { type: "tp", level: id });
      for (const enemy of enemiesOf(ann)) slay(game, enemy);
      game.act("ann", { type: "leaveWinScreen" });
      for (const tortoise of pickupsOf(ann).filter(({ item }) => !item)) {
        stand(ann, tortoise);
        act(game, { type: "pickUp", id: tortoise.key });
        game.act("ann", { type: "leaveWinScreen" });
      }
    }
  }

  test("number from 3 to 12, by the seed", () => {
    const totals = Array.from(
      { length: 80 },
      (_, seed) => newDocument({ seed: String(seed) }).world.tortoises.tortoiseTotal,
    );
    expect([...new Set(totals)].sort((a, b) => a - b)).toEqual([3, 4, 5, 6, 7, 8, 9, 10, 11, 12]);
  });

  test.each([3, 7, 12])("can all be found, each once, when there are %i", (tortoiseTotal) => {
    const first = openWith({}, { tortoises: { tortoiseTotal } }).game;
    findAll(first);
    const { game } = reload(first);
    const score = savedAnn(game).score;
    findAll(game);
    expect(game.capture().world.tortoises.foundTortoiseIds).toHaveLength(tortoiseTotal);
    expect(savedAnn(game).score).toBe(score);
    expect(savedAnn(game).perks).toContainEqual(
      expect.objectContaining({ id: "timeLord", unlocked: true }),
    );
  });

  test("keep the saved plan, which is filled up to the saved total", () => {
    const { game } = openWith({}, { tortoises: { tortoiseTotal: 6, tortoisePlan: { level1: 2 } } });
    const { tortoisePlan } = game.capture().world.tortoises;
    expect(tortoisePlan.level1).toBeGreaterThanOrEqual(2);
    expect(Object.values(tortoisePlan).reduce((sum, count) => sum + count)).toBe(3);
  });
});
