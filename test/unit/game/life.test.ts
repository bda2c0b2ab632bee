import { describe, expect, test } from "vitest";
import { LEVELS } from "../../../shared/content/levels/index.ts";
import { Button } from "../../../shared/movement/buttons.ts";
import { Tile } from "../../../shared/movement/grid.ts";
import { standingIn, TILE } from "../../../shared/movement/units.ts";
import {
  act,
  carried,
  drink,
  dropped,
  enemiesOf,
  expectRefused,
  give,
  goTo,
  hit,
  open,
  openWith,
  reload,
  run,
  savedAnn,
  slay,
  stand,
  start,
} from "./playground.ts";

const SHRINE = LEVELS.find(({ id }) => id === "level2").shrines[0];

describe("death", () => {
  test("drops items and gold in that level, ends effects, and is saved as it is", () => {
    const first = start().game;
    act(first, { type: "tp", level: "level2" });
    drink(first, { kind: "SPEED_BUFF" });
    give(first, { kind: "AXE" });
    hit(first, 999);
    const { game, ann } = reload(first);
    expect(dropped(game)).toEqual(["level2: 1 Basic Axe", "level2: 50 Gold"]);
    expect([ann.activity, ann.buffs, game.save("ann").reason]).toEqual([
      "dead",
      [],
      expect.stringMatching(/dead/),
    ]);
    expectRefused(game, { type: "selectSlot", slot: 2 }, /dead/);
    expectRefused(game, { type: "respawn" }, /shrine/);
  });

  test("and Try Again start Level 1 in the same world, and mint nothing", () => {
    const { game, ann } = start();
    act(game, { type: "useSlot", slot: 3 });
    run(game, 1, Button.attack);
    slay(game, enemiesOf(ann)[0]);
    act(game, { type: "tp", level: "level3" });
    hit(game, 999);
    const { killedEnemyIds, lootSeedsByRoom, tortoises } = game.capture().world;
    act(game, { type: "tryAgain", perks: [] });
    expect(savedAnn(game)).toMatchObject({ level: "level1", health: 100, gold: 0, lives: 3 });
    expect(carried(ann).slice(0, 3)).toEqual(["1 Basic Sword", "1 Basic Bow", "19 Basic Dagger"]);
    expect(game.capture().world).toMatchObject({ killedEnemyIds, lootSeedsByRoom, tortoises });
  });

  test("by a fall leaves the drops on the last safe ground", () => {
    const { game, ann, world } = openWith({ health: 5 });
    const { spawn, grid } = ann.stage.level;
    run(game, 130);
    ann.body.y = (grid.height + 3) * TILE;
    run(game, 1);
    expect([ann.activity, ...world.droppedLoot]).toMatchObject(["dead", spawn]);
  });
});

test("a hazard hurts, and not on every step", () => {
  const { game, ann } = start();
  const { tiles, width } = ann.stage.level.grid;
  const index = tiles.indexOf(Tile.hazard);
  run(game, 130);
  for (let step = 0; step < 20; step++) {
    stand(ann, standingIn(index % width, Math.floor(index / width)));
    run(game, 1);
  }
  expect(ann.health).toBe(90);
});

describe("a shrine", () => {
  test("heals, raises one checkpoint each time that a hero makes it theirs", () => {
    const first = openWith({ health: 20 });
    goTo(first.game, SHRINE.id);
    run(first.game, 30);
    expect([first.ann.health, first.game.checkpoints]).toMatchObject([100, [{ kind: "shrine" }]]);
    const { game } = open(first.game.capture(), ["bob"]);
    goTo(game, SHRINE.id, "bob");
    run(game, 30);
    expect(game.checkpoints).toMatchObject([{ kind: "shrine", memberId: "bob" }]);
    expect(game.character("bob").lastShrineId).toBe(SHRINE.id);
  });

  test("brings a player back for one life, until there are none", () => {
    const { game, ann } = start();
    goTo(game, SHRINE.id);
    run(game, 1);
    act(game, { type: "tp", level: "level1" });
    for (const lives of [2, 1, 0]) {
      hit(game, 999);
      act(game, { type: "respawn" });
      expect(ann).toMatchObject({
        lives,
        health: 100,
        stage: { level: { id: "level2" } },
        body: { x: SHRINE.x, y: SHRINE.y },
      });
    }
    hit(game, 999);
    expectRefused(game, { type: "respawn" }, /no lives/);
  });
});
