import { describe, expect, test } from "vitest";
import { LocalGame } from "../../../scripts/playthrough/localGame.ts";
import { stallsOf } from "../../../server/game/labyrinth/stalls.ts";
import { ascentSave } from "../../../server/game/save.ts";
import { floorLayout, labyrinthRoomId } from "../../../shared/content/labyrinth/index.ts";
import { isInZone, PASSAGE_COVERS, PASSAGE_DOOR } from "../../../shared/content/passage.ts";
import { Button } from "../../../shared/movement/buttons.ts";
import {
  act,
  drink,
  enemiesOf,
  expectRefused,
  give,
  goTo,
  hit,
  newDocument,
  openWith,
  reload,
  run,
  runUntil,
  savedAnn,
  slay,
  start,
  useDoor,
} from "./playground.ts";

describe("doors", () => {
  test("raise a checkpoint and move only the one who goes through", () => {
    const { game, world } = start({}, ["ann", "bob"]);
    useDoor(game, "level1:to-nether-hounds-den");
    expect(game.checkpoints).toEqual([{ kind: "door", memberId: "ann", place: "Hound's Den" }]);
    expect(world.occupied.map(({ level }) => level.id)).toEqual(["level1", "nether-hounds-den"]);
  });

  test("tp, Try Again and leaving raise none, and tp needs --debug", () => {
    const { game } = start();
    act(game, { type: "tp", level: "level2" });
    hit(game, 999);
    act(game, { type: "tryAgain", perks: [] });
    game.leave("ann");
    expect(game.checkpoints).toEqual([]);
    const plain = new LocalGame(ascentSave.restore(newDocument()));
    plain.join("ann");
    expectRefused(plain, { type: "tp", level: "level2" }, /--debug/);
  });
});

describe("the Cyclops passage", () => {
  function stopMarker(game, inZone) {
    const { world } = game;
    const passage = world.passages.get("ann");
    runUntil(
      game,
      () => isInZone(passage.cover, world.clockStep - passage.roundStartStep) === inZone,
    );
    act(game, { type: "stopMarker", step: world.clockStep });
  }

  function inMinigame(health) {
    const scene = openWith({ health });
    give(scene.game, { kind: "AXE", tier: 2 });
    drink(scene.game, { kind: "DAMAGE_BUFF" });
    useDoor(scene.game, PASSAGE_DOOR);
    expectRefused(scene.game, { type: "stopMarker", step: 0 }, /not over/);
    act(scene.game, { type: "endCutscene" });
    return scene;
  }

  test("discards the character and rebuilds it, less 2 health a miss, with a load at every cover", () => {
    let { game, ann } = inMinigame(60);
    const { inventory, gold, buffs } = savedAnn(game);
    stopMarker(game, false);
    for (let cover = 0; cover < PASSAGE_COVERS; cover++) {
      game = reload(game).game;
      expect([game.character("ann"), game.placeOf("ann")]).toEqual([
        undefined,
        "The Cyclops passage",
      ]);
      stopMarker(game, true);
    }
    expect(game.character("ann")).not.toBe(ann);
    expect(savedAnn(game)).toMatchObject({
      health: 58,
      level: "level2",
      inventory,
      gold,
      buffs,
      passageDone: true,
    });

    useDoor(game, PASSAGE_DOOR);
    expect(game.character("ann").activity).toBe("playing");
  });

  test("never takes the last health", () => {
    const { game } = inMinigame(3);
    for (const inZone of [false, false, false, ...Array(PASSAGE_COVERS).fill(true)])
      stopMarker(game, inZone);
    expect(game.character("ann").health).toBe(1);
  });

  test("is crossed no sooner by a client that claims a winning step before it has come", () => {
    const { game, world } = inMinigame(60);
    let step = world.clockStep;
    while (!isInZone(0, step - world.passages.get("ann").roundStartStep)) step++;
    act(game, { type: "stopMarker", step });
    expect(step).toBeGreaterThan(world.clockStep);
    expect(world.passages.get("ann")).toMatchObject({ cover: 1, roundStartStep: step });
  });

  test("judges only a moment that the player could just have seen, while the others play on", () => {
    const { game, world } = inMinigame(60);
    game.join("bob");
    run(game, 200, Button.left, "bob");
    expect(game.character("bob").body.x).toBeLessThan(game.character("bob").stage.level.spawn.x);
    for (const step of [45, world.clockStep + 500])
      expectRefused(game, { type: "stopMarker", step }, /too early or too late/);
    expectRefused(game, { type: "drop", slot: 4 }, /Cyclops/);
  });
});

describe("the Labyrinth", () => {
  function inRoom(role, floor = 1) {
    const scene = openWith({ gold: 500 });
    const [key] = [...floorLayout(scene.world.labyrinthPlan, floor).rooms].find(
      ([, room]) => room.role === role,
    );
    const id = labyrinthRoomId(floor, key);
    act(scene.game, { type: "tp", level: id });
    return { ...scene, id, key };
  }

  test("seals a room until it is cleared, and a cleared room stays empty", () => {
    const first = inRoom("fight");
    const [door] = first.ann.stage.level.doors;
    goTo(first.game, door.id);
    expectRefused(first.game, { type: "enterDoor", id: door.id }, /sealed/);
    for (const enemy of enemiesOf(first.ann)) slay(first.game, enemy);

    const { game, ann } = reload(first.game);
    expect([enemiesOf(ann), ann.stage.level.grid]).toEqual([[], first.ann.stage.level.grid]);
    expect(game.capture()).toMatchObject({
      world: {
        labyrinth: { seed: "maze", mapSize: 8, roomsCompleted: [first.id] },
        killedEnemyIds: [],
      },
      characters: { ann: { labyrinthPlace: { currentLevel: 1, currentRoom: first.key } } },
    });
    useDoor(game, door.id);
  });

  test("keeps what a shop room has left", () => {
    const first = inRoom("shop");
    const stock = stallsOf(first.ann, first.world);
    const buy = { type: "buyFromStall", id: stock[0].id };
    goTo(first.game, buy.id);
    act(first.game, buy);
    const { game, ann, world } = reload(first.game);
    expect(stallsOf(ann, world)).toEqual([{ ...stock[0], inStock: false }, ...stock.slice(1)]);
    expect(ann.gold).toBe(500 - stock[0].listing.price);
    expectRefused(game, buy, /sold out/);
  });

  test.each([
    ["shop", (id) => id],
    ["boss", () => "labyrinth-2-0_0"],
  ])("leads someone who died in a %s room back to that floor", (role, expected) => {
    const first = inRoom(role, 2);
    hit(first.game, 999);
    act(first.game, { type: "tryAgain", perks: [] });
    const { game, ann } = reload(first.game);
    useDoor(game, "level1:to-labyrinth");
    expect(ann.stage.level.id).toBe(expected(first.id));
  });
});
