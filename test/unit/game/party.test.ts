import { describe, expect, test } from "vitest";
import { Game } from "../../../server/game/game.ts";
import { ascentSave } from "../../../server/game/save.ts";
import { DOWNED, VOTE_STEPS } from "../../../shared/content/party.ts";
import { TILE } from "../../../shared/movement/units.ts";
import { LIMITS } from "../../../shared/protocol/limits.ts";
import {
  act,
  carried,
  dropped,
  expectRefused,
  give,
  goTo,
  hit,
  kill,
  newDocument,
  open,
  reload,
  resultsOf,
  run,
  silence,
  stand,
  start,
  useDoor,
} from "./playground.ts";

const PAIR = ["ann", "bob"];

describe("a hero who falls while a friend stands in the level", () => {
  function annIsDown() {
    const scene = start({}, PAIR);
    give(scene.game, { kind: "AXE" });
    stand(scene.bob, { x: scene.ann.body.x + 4 * TILE, y: scene.ann.body.y });
    hit(scene.game, 999);
    return scene;
  }

  test("is helped up by the friend standing there, and has lost nothing, even across a load", () => {
    const first = annIsDown();
    stand(first.bob, first.ann.body);
    run(first.game, DOWNED.reviveSteps - 1);
    const { game, ann } = reload(first.game);
    expect([ann.activity, game.save("ann").ok]).toEqual(["downed", false]);
    run(game, 1);
    expect(ann).toMatchObject({ activity: "playing", health: 40, gold: 50, lives: 3 });
    expect([carried(ann)[3], dropped(game)]).toEqual(["1 Basic Axe", []]);
  });

  test("dies when the time is up, which leaving and joining does not renew", () => {
    const { game } = annIsDown();
    run(game, DOWNED.steps - 1);
    game.leave("ann");
    game.join("ann");
    expect(game.character("ann").activity).toBe("downed");
    run(game, 1);
    expect([game.character("ann").activity, dropped(game).length]).toEqual(["dead", 2]);
  });

  test("goes on waiting after a crash, though back before the friend", () => {
    const { game, ann } = open(annIsDown().game.capture());
    run(game, 60);
    expect(ann.activity).toBe("downed");
  });

  test("dies with the last friend standing", () => {
    const { game, ann, bob } = annIsDown();
    hit(game, 999, "bob");
    expect([ann.activity, bob.activity]).toEqual(["dead", "dead"]);
  });

  test.each([
    ["in another level", (game) => act(game, { type: "tp", level: "level2" }, "bob")],
    ["not answering", (game) => silence(game, "bob")],
  ])("dies at once if that friend is %s", (_why, prepare) => {
    const { game, ann } = start({}, PAIR);
    prepare(game);
    hit(game, 999);
    expect(ann.activity).toBe("dead");
  });

  test("is in no checkpoint of a friend's door, which waits until they are up", () => {
    const { game } = start({}, PAIR);
    kill(game);
    useDoor(game, "level1:to-labyrinth", "bob");
    run(game, 30);
    expect(game.checkpoints).toEqual([]);
    act(game, { type: "tryAgain", perks: [] });
    expect(game.checkpoints).toMatchObject([{ kind: "door", memberId: "bob" }]);
  });
});

describe("going to a friend", () => {
  const toBob = { type: "goToFriend", memberId: "bob" };

  test("puts a hero on the friend's last safe ground", () => {
    const { game, ann, bob } = start({}, PAIR);
    goTo(game, "level1:gate-shrine", "bob");
    act(game, toBob);
    expect([ann.stage, ann.body.x, ann.body.y]).toEqual([bob.stage, bob.safeX, bob.safeY]);
  });

  test("leads to the threshold of a sealed arena, and never out of one", () => {
    const { game, ann, bob } = start({}, PAIR);
    goTo(game, "nether-hounds-den:boss", "bob");
    run(game, 1);
    expectRefused(game, { type: "goToFriend", memberId: "ann" }, /sealed/, "bob");
    act(game, toBob);
    run(game, 1);
    expect([bob.body.penned, ann.body.penned, ann.stage === bob.stage]).toEqual([1, 0, true]);
  });

  test("leads to the side of Zeus's arena, and not to a shrine far below it", () => {
    const { game, ann, bob } = start({}, PAIR);
    goTo(game, "level3:boss", "bob");
    run(game, 1);
    act(game, toBob);
    const { right, bottom } = bob.stage.level.grid.arena;
    expect(ann.body.x - right).toBe(1.5 * TILE);
    expect(ann.body.y).toBeLessThanOrEqual(bottom);
  });

  test.each([
    [/not playing/, (game) => game.leave("bob")],
    [/has fallen/, (game) => kill(game, "bob")],
    [/while you are down/, (game) => hit(game, 999)],
  ])("is refused with %s", (reason, prepare) => {
    const { game } = start({}, PAIR);
    prepare(game);
    expectRefused(game, toBob, reason);
  });
});

test("a call reaches the whole party with its place, from a downed hero too, once a second", () => {
  const { game, ann } = start({}, PAIR);
  hit(game, 999);
  const help = { type: "call", call: "help" };
  const [{ notices }] = resultsOf(game, () => act(game, help));
  const from = { memberId: "ann", level: "level1", x: ann.body.x, y: ann.body.y };
  expect(notices).toEqual([{ memberId: null, notice: { kind: "call", text: "Help!", from } }]);
  expectRefused(game, help, /breath/);
  run(game, 60);
  act(game, help);
});

describe("a latecomer", () => {
  test("starts with weapons as good as the party's, and can part with none of them", () => {
    const first = start().game;
    give(first, { kind: "BOW", tier: 3 });
    run(first, 60);
    const { game, bob } = open(first.capture(), ["bob"]);
    expect(carried(bob)).toEqual(["1 Basic Sword", "1 Basic Bow (Tier 3)", "20 Basic Dagger"]);
    expectRefused(game, { type: "drop", slot: 2 }, /cannot be dropped/, "bob");
    game.expel("bob");
    expect(dropped(game)).toEqual(["level1: 50 Gold"]);
  });

  test("is paid the gold of finished quests, until so many have left that it would be a mint", () => {
    const document = newDocument();
    for (const npc of document.world.npcs) npc.dialogueState = "DONE";
    const { game } = open(document, []);
    const purses = Array.from({ length: LIMITS.members + 1 }, (_, index) => {
      const id = `guest${index}`;
      game.join(id);
      const guest = game.character(id);
      goTo(game, "level1:hermes", id);
      const { droppedLoot } = game.world;
      run(game, 60, 0, id);
      const { gold } = guest;
      expect(game.world.droppedLoot).toBe(droppedLoot);
      stand(guest, guest.stage.level.shrines[0]);
      game.expel(id);
      return gold;
    });
    expect([purses[0], purses.at(-1)]).toEqual([151, 0]);
  });
});

describe("a request for a load", () => {
  const ASK = { type: "askForLoad", checkpoint: "7" };
  const LOAD = { checkpoint: "7", memberId: "ann" };
  const owned = (scene) => {
    scene.game.command({ type: "settings", npcsCanBeHurt: false, ownerId: "owner" });
    return scene.game;
  };
  const loadAfter = (game, memberId, action) =>
    game.tick([{ type: "act", memberId, action }], 0).load;
  const vote = (game, memberId, agrees) => loadAfter(game, memberId, { type: "vote", agrees });

  test.each([
    [["ann"], [], LOAD],
    [PAIR, [true], LOAD],
    [PAIR, [false], undefined],
    [[...PAIR, "cy"], [false, true], LOAD],
    [[...PAIR, "cy", "di"], [true, false, false], undefined],
    [[...PAIR, "cy", "di"], [true, false, true], LOAD],
  ])("with the owner away, among %j with the answers %j comes to %j", (members, answers, load) => {
    const game = owned(start({}, members));
    const loads = [
      loadAfter(game, "ann", ASK),
      ...answers.map((agrees, index) => vote(game, members[index + 1], agrees)),
    ];
    expect([loads, game.world.vote]).toEqual([[...answers.map(() => undefined), load], null]);
  });

  test("is the owner's alone to answer while they play", () => {
    const game = owned(start({}, [...PAIR, "owner"]));
    act(game, ASK);
    expectRefused(game, { type: "vote", agrees: true }, /no vote/, "bob");
    expectRefused(game, ASK, /already/, "bob");
    expect(vote(game, "owner", true)).toEqual(LOAD);
  });

  test("can be turned down by an owner who arrives during the vote", () => {
    const game = owned(start({}, PAIR));
    act(game, ASK);
    game.join("owner");
    expect([vote(game, "owner", false), game.world.vote]).toEqual([undefined, null]);
  });

  test("outlives a crash with its voters, so the first one back is no majority", () => {
    const first = owned(start({}, PAIR));
    act(first, ASK);
    const game = owned(open(first.capture()));
    expect(resultsOf(game, () => run(game, 60)).filter(({ load }) => load)).toEqual([]);
    for (const id of ["bob", "cy"]) game.join(id);
    for (const id of ["ann", "cy"])
      expectRefused(game, { type: "vote", agrees: true }, /no vote/, id);
    expect(vote(game, "bob", true)).toEqual(LOAD);
  });

  test("lapses unanswered, and does not come back with a checkpoint written during it", () => {
    const game = owned(start({}, PAIR));
    act(game, ASK);
    expect(new Game(ascentSave.restore(game.capture()), { previous: game }).world.vote).toBe(null);
    run(game, VOTE_STEPS - 1);
    expect(game.world.vote).not.toBe(null);
    expect(game.step()).toMatchObject({
      load: undefined,
      notices: [{ notice: { text: /in time/ } }],
    });
    expect(game.world.vote).toBe(null);
  });
});
