import { expect, test } from "vitest";
import { Game } from "../../../server/game/game.ts";
import { ascentSave } from "../../../server/game/save.ts";
import { UPGRADE_IDS } from "../../../shared/content/ids.ts";
import { LEVELS } from "../../../shared/content/levels/index.ts";
import { ALL_BUTTONS, Button } from "../../../shared/movement/buttons.ts";
import { randomFrom } from "../../../shared/random.ts";
import { forSeeds } from "./generatedPlay.ts";
import { hit, newDocument, run, start, throughJson } from "./playground.ts";

const newGame = () => new Game(ascentSave.restore(newDocument()), { debug: true });

function anyCommand(random, clockStep) {
  const memberId = random.pick(["ann", "bob"]);
  const change = { step: clockStep + random.int(-25, 5), buttons: random.int(0, ALL_BUTTONS) };
  const packet = { number: 1, viewLagSteps: random.int(0, 20), changes: [change] };
  const choices = [
    [60, { type: "input", memberId, packet, arrivalStep: clockStep + 1 }],
    [6, { type: "join", memberId }],
    [1, { type: random.pick(["leave", "expel", "save"]), memberId }],
    [1, { type: "pause", memberId, wanted: random.chance(0.3) }],
    [1, { type: "settings", npcsCanBeHurt: random.chance(0.5) }],
    [1, { type: "act", memberId, action: { type: "tp", level: random.pick(LEVELS).id } }],
    [1, { type: "act", memberId, action: { type: "buyUpgrade", id: random.pick(UPGRADE_IDS) } }],
  ];
  return random.weighted(choices.map(([weight, command]) => ({ weight, command }))).command;
}

test("a list of commands, late input included, replays to the same results and the same save", () => {
  forSeeds(4, (seed) => {
    const [random, game, replayed] = [randomFrom(seed), newGame(), newGame()];
    const ticks = [];
    const results = Array.from({ length: 600 }, () => {
      const next = () => anyCommand(random, game.world.clockStep);
      ticks.push(Array.from({ length: random.int(0, 3) }, next));
      return game.tick(ticks.at(-1));
    });
    expect(throughJson(ticks).map((commands) => replayed.tick(commands))).toEqual(results);
    expect(replayed.capture()).toEqual(game.capture());
    expect(game.world.playSteps).toBeGreaterThan(600);
  });
});

test("the requests to save in one tick share one checkpoint, and each has its own answer", () => {
  const { game } = start({}, ["ann", "bob", "cy"]);
  hit(game, 999);
  const saves = ["ann", "bob", "cy", "bob", "di"].map((memberId) => ({ type: "save", memberId }));
  const { outcomes, checkpoints } = game.tick(saves);
  expect(outcomes.map(({ ok }) => ok)).toEqual([false, true, true, true, false]);
  expect(checkpoints).toEqual([{ kind: "manual", memberId: "bob", place: LEVELS[0].name }]);
});

test("a game that replaces another keeps its clock and the buttons that are held", () => {
  const { game: previous } = start();
  run(previous, 10, Button.right);
  const game = new Game(ascentSave.restore(newDocument()), { previous });
  game.tick([{ type: "join", memberId: "ann" }]);
  expect(game.world.clockStep).toBe(13);
  expect(game.character("ann").body.x).toBeGreaterThan(LEVELS[0].spawn.x);
});
