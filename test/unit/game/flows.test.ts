import { describe, expect, test } from "vitest";
import { Game } from "../../../server/game/game.ts";
import { stallsOf } from "../../../server/game/labyrinth/stalls.ts";
import { ascentSave } from "../../../server/game/save.ts";
import { winTierOf } from "../../../server/game/victory/victory.ts";
import { floorLayout, labyrinthRoomId } from "../../../shared/content/labyrinth/index.ts";
import { LEVELS } from "../../../shared/content/levels/index.ts";
import { isInZone, PASSAGE_COVERS, PASSAGE_DOOR } from "../../../shared/content/passage.ts";
import { Button } from "../../../shared/movement/buttons.ts";
import { Tile } from "../../../shared/movement/grid.ts";
import { standingIn, TILE } from "../../../shared/movement/units.ts";
import { LIMITS } from "../../../shared/protocol/limits.ts";
import {
  act,
  carried,
  clearOutbox,
  drink,
  enemiesOf,
  expectRefused,
  give,
  goTo,
  hit,
  newDocument,
  open,
  openWith,
  pickupsOf,
  reload,
  run,
  runUntil,
  savedAnn,
  slay,
  stand,
  start,
  talkTo,
  useDoor,
} from "./playground.ts";

const SHRINE = LEVELS.find(({ id }) => id === "level2").shrines[0];
const dropped = (game) =>
  game
    .capture()
    .world.droppedLoot.map(({ level, item }) => `${level}: ${item.quantity} ${item.name}`);

describe("doors", () => {
  test("raise a checkpoint and move only the one who goes through", () => {
    const { game, world } = start({}, ["ann", "bob"]);
    useDoor(game, "level1:to-nether-hounds-den");
    expect(game.outbox.checkpoints).toEqual([
      { kind: "door", memberId: "ann", place: "Hound's Den" },
    ]);
    expect(world.occupied.map(({ level }) => level.id)).toEqual(["level1", "nether-hounds-den"]);
  });

  test("tp, Try Again and leaving raise none, and tp needs --debug", () => {
    const { game } = start();
    act(game, { type: "tp", level: "level2" });
    hit(game, 999);
    act(game, { type: "tryAgain", perks: [] });
    game.leave("ann");
    expect(game.outbox.checkpoints).toEqual([]);
    const plain = new Game(ascentSave.restore(newDocument()));
    plain.join("ann");
    expectRefused(plain, { type: "tp", level: "level2" }, /--debug/);
  });
});

describe("death", () => {
  test("drops items and gold in that level, ends effects, and is saved as it is", () => {
    const first = start().game;
    act(first, { type: "tp", level: "level2" });
    drink(first, { kind: "SPEED_BUFF" });
    give(first, { kind: "AXE" });
    hit(first, 999);
    const { game, ann } = reload(first);
    expect(dropped(game)).toEqual(["level2: 1 Basic Axe", "level2: 50 Gold"]);
    expect([ann.activity, ann.buffs, game.whyCannotSave("ann")]).toEqual([
      "dead",
      [],
      expect.stringMatching(/dead/),
    ]);
    expectRefused(game, { type: "selectSlot", slot: 2 }, /dead/);
    expectRefused(game, { type: "respawn" }, /shrine/);
  });

  test("and Try Again start Level 1 in the same world, and mint nothing", () => {
    const { game, ann } = start();
    act(game, { type: "selectSlot", slot: 3 });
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
  test("heals, raises one checkpoint when it is lit, and stays lit", () => {
    const first = openWith({ health: 20 });
    goTo(first.game, SHRINE.id);
    run(first.game, 30);
    expect([first.ann.health, first.game.outbox.checkpoints]).toMatchObject([
      100,
      [{ kind: "shrine" }],
    ]);
    const { game } = open(first.game.capture(), ["bob"]);
    goTo(game, SHRINE.id, "bob");
    run(game, 1);
    expect([game.outbox.checkpoints, game.character("bob").lastShrineId]).toEqual([[], SHRINE.id]);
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

describe("a member", () => {
  test("who is silent stops and cannot be hurt, and one who joins is briefly safe", () => {
    const { game, ann } = start();
    expect(ann.protectedSteps).toBe(120);
    ann.controls.silent = true;
    run(game, 30, Button.right);
    hit(game, 50);
    expect([ann.health, ann.body.x]).toEqual([100, ann.stage.level.spawn.x]);
  });

  test("gets the starting gold once, however often they rejoin", () => {
    const { game } = start();
    act(game, { type: "buyUpgrade", id: "endurance" });
    game.leave("ann");
    game.join("ann");
    expect(game.character("ann").gold).toBe(30);
  });

  test.each(["online", "away"])(
    "who is removed while %s leaves all but the starting weapons",
    (presence) => {
      let { game } = start({}, ["ann", "bob"]);
      give(game, { kind: "AXE" });
      give(game, { kind: "SHIELD" });
      if (presence === "away") game = open(game.capture(), []).game;
      for (const id of ["ann", "ann", "stranger"]) game.expel(id);
      expect(dropped(game)).toEqual(["level1: 1 Basic Axe", "level1: 50 Gold", "level1: 1 Shield"]);
      expect(Object.keys(game.capture().characters)).toEqual(["bob"]);
    },
  );

  test("who keeps leaving the party and coming back stops bringing gold", () => {
    let { game } = start();
    for (let visit = 0; visit < LIMITS.members + 5; visit++) {
      game.join("bob");
      game.expel("bob");
      game = reload(game).game;
    }
    expect(dropped(game)).toEqual(Array(LIMITS.members).fill("level1: 50 Gold"));
    expect(savedAnn(game).gold).toBe(50);
  });

  test("who stands still gives the room nothing to write", () => {
    const { game } = start();
    run(game, 200);
    clearOutbox(game);
    run(game, 1200);
    expect(game.outbox).toMatchObject({ progress: false, minor: false });
  });

  test("keeps finished tutorial steps through a death and a load", () => {
    const { game } = start();
    for (const held of [Button.left, Button.jump, 0, Button.jump, Button.dash, Button.attack])
      run(game, 6, held);
    hit(game, 999);
    expect(savedAnn(reload(game).game).tutorialCompleted).toEqual([
      "move",
      "jump",
      "airJump",
      "attack",
      "dash",
    ]);
  });
});

describe("the win", () => {
  const bosses = LEVELS.flatMap(({ enemies }) =>
    enemies.filter(({ boss }) => boss).map(({ id }) => id),
  );
  const sideBosses = bosses.filter((id) => id !== "level3:boss");
  const threeQuests = { jump: 1, goldSpent: 1, enemiesKilled: 1 };

  function slayById(game, id) {
    goTo(game, id);
    slay(
      game,
      enemiesOf(game.character("ann")).find((enemy) => enemy.id === id),
    );
  }

  function killZeus(world) {
    const scene = openWith({ level: "level3" }, world);
    scene.game.join("bob");
    slay(
      scene.game,
      enemiesOf(scene.ann).find(({ boss }) => boss),
    );
    return scene;
  }

  test.each([
    ["VICTORY", { killedEnemyIds: sideBosses.slice(1), completedQuestsByKind: threeQuests }],
    ["GLORY", { killedEnemyIds: sideBosses, completedQuestsByKind: { jump: 2 } }],
    ["LEGEND", { killedEnemyIds: sideBosses, completedQuestsByKind: threeQuests }],
  ])("can be a %s", (tier, world) => {
    expect(winTierOf(reload(killZeus(world).game).world)).toBe(tier);
  });

  test("raises a checkpoint, shows everyone a screen where nobody can save, and stays won", () => {
    const first = killZeus({}).game;
    expect(first.outbox.checkpoints).toMatchObject([{ kind: "win" }]);
    const { game } = reload(first);
    expect(game.whyCannotSave("bob")).toMatch(/win screen/);
    act(game, { type: "leaveWinScreen" });
    expect(game.whyCannotSave("ann")).toBeUndefined();
    hit(game, 999);
    act(game, { type: "tryAgain", perks: [] });
    expect(game.capture().world.completed).toBe(true);
  });

  test("is shown once to those who were dead or away, when they are back, and not to a newcomer", () => {
    const first = start({}, ["ann", "bob", "cy"]);
    hit(first.game, 999, "bob");
    first.game.leave("cy");
    slayById(first.game, "level3:boss");
    const { game } = reload(first.game);
    act(game, { type: "tryAgain", perks: [] }, "bob");
    for (const id of ["cy", "di"]) game.join(id);
    const activitiesIn = ({ world }) => world.online.map(({ activity }) => activity);
    expect(activitiesIn(game)).toEqual(["won", "won", "won", "playing"]);
    act(game, { type: "leaveWinScreen" }, "cy");
    expect(activitiesIn(reload(game).game)).toEqual(["won", "won", "playing", "playing"]);
  });

  test("is shown again for each honour earned afterwards: Champion, Glory and Legend", () => {
    const { game, ann } = killZeus({
      killedEnemyIds: sideBosses.slice(2),
      completedQuestsByKind: { jump: 1, goldSpent: 1 },
      tortoises: { tortoiseTotal: 3, foundTortoiseIds: ["level1_a", "level2_a"] },
    });
    const leaveWinScreen = () => act(game, { type: "leaveWinScreen" });
    leaveWinScreen();
    const tortoise = pickupsOf(ann).find(({ item }) => !item);
    stand(ann, tortoise);
    act(game, { type: "pickUp", id: tortoise.key });
    leaveWinScreen();
    talkTo(game, "level1:wizard");
    for (const enemy of enemiesOf(ann).slice(0, 3)) slay(game, enemy);
    for (const id of sideBosses.slice(0, 2)) slayById(game, id);
    leaveWinScreen();
    talkTo(game, "level1:wizard");
    expect([ann.activity, winTierOf(game.world)]).toEqual(["won", "LEGEND"]);
  });

  test("also comes from entering Level 3 with Zeus already dead", () => {
    const { game, ann } = openWith({}, { killedEnemyIds: ["level3:boss"] });
    useDoor(game, "level2:to-level3");
    expect(ann.activity).toBe("won");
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
    const stock = stallsOf(first.ann.stage.level, first.world);
    const buy = { type: "buyFromStall", id: stock[0].id };
    goTo(first.game, buy.id);
    act(first.game, buy);
    const { game, ann, world } = reload(first.game);
    expect(stallsOf(ann.stage.level, world)).toEqual([
      { ...stock[0], inStock: false },
      ...stock.slice(1),
    ]);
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
