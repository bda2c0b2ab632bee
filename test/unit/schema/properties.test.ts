import { isDeepStrictEqual } from "node:util";
import { MapSchema, Schema, StateView } from "@colyseus/schema";
import { afterEach, beforeEach, describe, expect, it, vi } from "vitest";
import { readTree } from "../../../server/durable/schema/index.ts";
import { unpage } from "../../../server/durable/schema/savedState.ts";
import { diceFrom, forManyGames } from "./dice.ts";
import { describeState, instancesOf, mutate, randomSchema } from "./randomGame.ts";
import { Stage } from "./stage.ts";

const times = (count, act) => Array.from({ length: count }, act);

describe("a saved state, of any schema and after any play", () => {
  function play(dice, game, stage) {
    times(dice.below(60), () => {
      mutate(dice, game, stage.state);
      if (dice.oneIn(3)) stage.commit();
      if (dice.oneIn(4)) stage.patch();
    });
  }

  it("comes back exactly, restart after restart", () => {
    forManyGames(100, (dice) => {
      const game = randomSchema(dice, { everything: true, views: dice.oneIn(2) });
      let stage = new Stage(new game.State());
      times(3, () => {
        play(dice, game, stage);
        const created = new game.State();
        times(dice.below(6), () => mutate(dice, { ...game, spares: "noSync" }, created));
        const next = stage.restartAs(created);
        expect(describeState(game, next.state)).toEqual(describeState(game, stage.state));
        stage = next;
      });
    });
  });

  it("goes back to any checkpoint, and forward again", () => {
    forManyGames(100, (dice) => {
      const game = randomSchema(dice, { everything: true, views: dice.oneIn(2) });
      const stage = new Stage(new game.State());
      const checkpoints = [];
      times(4, () => {
        play(dice, game, stage);
        checkpoints.push({ saved: stage.saved(), before: describeState(game, stage.state) });
        const { saved, before } = dice.pick(checkpoints);
        stage.rollBack(saved);
        expect(describeState(game, stage.state)).toEqual(before);
      });
    });
  });

  it("holds nothing that the state has let go of", () => {
    forManyGames(100, (dice) => {
      const game = randomSchema(dice, { everything: true });
      const stage = new Stage(new game.State());
      play(dice, game, stage);
      const reachable = new Map();
      readTree(stage.saved(), reachable);
      expect([...unpage(stage.saved().structures)]).toHaveLength(reachable.size);
    });
  });
});

/** What a client holds. Only the order of a public array is promised by Colyseus. */
function describeSeen(value, isOrdered = true) {
  if (typeof value !== "object" || value === null) return String(value);
  if (value instanceof Schema) {
    const metadata = value.constructor[Symbol.metadata];
    const fields = {};
    for (const index in metadata) {
      const { name } = metadata[index];
      if (value[name] !== undefined) fields[name] = describeSeen(value[name], isOrdered);
    }
    return Object.fromEntries(Object.entries(fields).sort());
  }
  const items = Array.from(value.entries(), ([key, item]) =>
    value instanceof MapSchema
      ? [key, describeSeen(item, isOrdered)]
      : describeSeen(item, isOrdered),
  );
  const byText = (a, b) => Number(JSON.stringify(a) > JSON.stringify(b)) - 0.5;
  return isOrdered && "push" in value ? items : items.sort(byText);
}

function expectSceneToMatch(player, instance) {
  const metadata = instance.constructor[Symbol.metadata];
  const scene = player.sceneOf(instance);
  for (const index in metadata) {
    const { name, type } = metadata[index];
    const value = instance[name];
    const isCollection = typeof type === "object" && !type.quantized;
    const children = isCollection ? [...(value?.values() ?? [])] : [value];
    if (!isCollection) expect(scene[name], name).toBe(value);
    else if (value && typeof Object.values(type)[0] !== "string") {
      expect(scene[name].length, name).toBe(children.length);
      for (const child of children) expect(scene[name].includes(child), name).toBe(true);
    }
    for (const child of children) if (child instanceof Schema) expectSceneToMatch(player, child);
  }
}

describe.each([
  { room: "without views", views: false },
  { room: "with views", views: true },
])("every client of a room $room", ({ views }) => {
  let complaints = [];
  beforeEach(() => {
    complaints = [];
    for (const level of ["warn", "error"]) {
      vi.spyOn(console, level).mockImplementation((...said) => complaints.push(said[0]));
    }
  });
  afterEach(() => vi.restoreAllMocks());

  function open(dice) {
    const game = randomSchema(dice, { views });
    const stage = new Stage(new game.State());
    times(20, () => mutate(dice, game, stage.state));
    times(3, () => stage.join(views ? new StateView() : undefined));
    return { game, stage };
  }

  /** Returns what the players held after each step. */
  function play(dice, game, stage) {
    return times(dice.below(12), () => {
      const player = dice.pick(stage.players);
      const instance = dice.pick(instancesOf(game, stage.state));
      if (!views || dice.oneIn(2)) mutate(dice, game, stage.state);
      else if (dice.oneIn(4)) player.view.has(instance) && player.view.remove(instance);
      else player.view.add(instance, dice.pick([-1, -1, 1, 2]));
      stage.commit();
      stage.patch();
      const held = stage.players.map(({ client }) => describeSeen(client.state, !views));
      if (views) replaceThoseMisled(stage);
      if (dice.oneIn(10)) player.isAway = true;
      return held;
    });
  }

  /** Colyseus's own patches mislead a client after some changes of its view, crash or no crash. */
  function replaceThoseMisled(stage) {
    const hadTrouble = complaints.splice(0).length > 0;
    for (const [at, { isAway, view, sessionId, client }] of stage.players.entries()) {
      const held = describeSeen(client.state, false);
      if (isAway || (!hadTrouble && isDeepStrictEqual(held, shownTo(stage, { view })))) continue;
      stage.players[at] = Object.assign(newcomer(stage, view), { sessionId });
    }
  }

  function newcomer(stage, view) {
    const before = complaints.length;
    stage.join(view);
    complaints.length = before;
    return stage.players.pop();
  }

  /** Without views, a client must hold the state. With them, what Colyseus gives a newcomer. */
  function shownTo(stage, { view }) {
    if (!views) return describeSeen(stage.state);
    // The first full state finds out which items of a set are visible, too late to send them.
    newcomer(stage, view);
    return describeSeen(newcomer(stage, view).client.state, false);
  }

  function expectAllToMatch(stage) {
    for (const player of stage.players) {
      if (player.isAway) stage.bringBack(player);
      expect(describeSeen(player.client.state, !views)).toEqual(shownTo(stage, player));
      expectSceneToMatch(player, player.client.state);
    }
    expect(complaints).toEqual([]);
  }

  it("has the right state and callbacks after a restart, and as play goes on", () => {
    forManyGames(30, (dice) => {
      let { game, stage } = open(dice);
      times(2, () => {
        play(dice, game, stage);
        const shown = stage.players.map((player) => shownTo(stage, player));
        const upToDate = stage.players.filter(
          (player, at) =>
            !player.isAway &&
            isDeepStrictEqual(describeSeen(player.client.state, !views), shown[at]),
        );
        for (const player of stage.players) player.heard = [];
        stage = stage.restartAs(new game.State());
        expectAllToMatch(stage);
        expect(stage.players.map((player) => shownTo(stage, player))).toEqual(shown);
        for (const player of upToDate) expect(player.heard).toEqual([]);
      });
      play(dice, game, stage);
      expectAllToMatch(stage);
    });
  });

  it("is sent the same after a restart as if there had been none", () => {
    forManyGames(20, (outer) => {
      const seed = outer.below(2 ** 30);
      const [crashed, unharmed] = [true, false].map((crashes) => {
        const dice = diceFrom(seed);
        let { game, stage } = open(dice);
        play(dice, game, stage);
        if (crashes) stage = stage.restartAs(new game.State());
        for (const player of stage.players) stage.bringBack(player);
        return [...play(dice, game, stage), ...play(dice, game, stage)];
      });
      expect(crashed).toEqual(unharmed);
    });
  });

  it("has the right state and callbacks after a rollback, and as play goes on", () => {
    forManyGames(30, (dice) => {
      const { game, stage } = open(dice);
      const checkpoints = [];
      times(3, () => {
        play(dice, game, stage);
        const shown = stage.players.map((player) => shownTo(stage, player));
        checkpoints.push({ saved: stage.saved(), shown });
        play(dice, game, stage);
        const checkpoint = dice.pick(checkpoints);
        stage.rollBack(checkpoint.saved);
        expectAllToMatch(stage);
        expect(stage.players.map((player) => shownTo(stage, player))).toEqual(checkpoint.shown);
      });
      play(dice, game, stage);
      expectAllToMatch(stage);
    });
  });
});
