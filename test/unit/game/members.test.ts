import { describe, expect, test } from "vitest";
import { Button } from "../../../shared/movement/buttons.ts";
import { LIMITS } from "../../../shared/protocol/limits.ts";
import {
  act,
  dropped,
  give,
  hit,
  open,
  reload,
  resultsOf,
  run,
  savedAnn,
  silence,
  start,
} from "./playground.ts";

describe("a member", () => {
  test("who is silent stops and cannot be hurt, and one who joins is briefly safe", () => {
    const { game, ann } = start();
    expect(ann.protectedSteps).toBe(120);
    silence(game);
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

  test("who stands still makes no progress", () => {
    const { game } = start();
    run(game, 200);
    const results = resultsOf(game, () => run(game, 1200));
    expect(results.filter(({ progress }) => progress)).toEqual([]);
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
