import { describe, expect, test } from "vitest";
import { forSeeds, generatedGame, makeMove, nextMove } from "./generatedPlay.ts";
import { reload, throughJson } from "./playground.ts";

const textOf = (game) => JSON.stringify(game.capture());

/** What a rejoin resets on purpose, so that the two games can be played on side by side. */
function copyConnectionState(from, to) {
  to.world.clockStep = from.world.clockStep;
  for (const [index, { body, controls }] of from.world.online.entries()) {
    to.world.online[index].controls.heardStep = controls.heardStep;
    to.world.online[index].body.held = body.held;
  }
  for (const [id, { roundStartStep }] of from.world.passages)
    Object.assign(to.world.passages.get(id), { roundStartStep });
}

describe("in generated play by one to four players", () => {
  test("capture, restore, capture gives the same save, with nothing to repair", () => {
    forSeeds(10, (seed) => {
      const { game, members, random } = generatedGame(seed);
      for (let turn = 0; turn < 240; turn++) {
        makeMove(game, nextMove(random, game, members));
        if (turn % 6 !== 0) continue;
        const saved = game.capture();
        const loaded = reload(game);
        expect(loaded.notes).toEqual([]);
        expect(loaded.game.capture()).toEqual(saved);
        expect(textOf(loaded.game)).toBe(JSON.stringify(saved));
        if (turn % 60 === 0) expect(throughJson(saved)).toStrictEqual(saved);
      }
    });
  });

  test("a loaded game plays on exactly as the one that was never stopped", () => {
    forSeeds(10, (seed) => {
      const { game, members, random } = generatedGame(seed);
      for (let round = 0; round < 10; round++) {
        const loaded = reload(game).game;
        copyConnectionState(game, loaded);
        for (let turn = 0; turn < 20; turn++) {
          const move = nextMove(random, game, members);
          // The keys of pickups are not saved, so each game is asked by touch instead.
          if (move.action?.type === "pickUp") move.action = undefined;
          expect(makeMove(loaded, move)).toEqual(makeMove(game, move));
        }
        expect(loaded.capture()).toEqual(game.capture());
      }
    });
  });

  test("the same seed and inputs give the same game, and another seed does not", () => {
    const play = (seed) => {
      const { game, members, random } = generatedGame(seed);
      for (let turn = 0; turn < 150; turn++) makeMove(game, nextMove(random, game, members));
      return textOf(game);
    };
    expect(play(1)).toBe(play(1));
    expect(play(1)).not.toBe(play(2));
  });

  test("a save does not change when the game plays on", () => {
    forSeeds(3, (seed) => {
      const { game, members, random } = generatedGame(seed);
      const saves = [];
      for (let turn = 0; turn < 150; turn++) {
        makeMove(game, nextMove(random, game, members));
        const saved = game.capture();
        saves.push([saved, JSON.stringify(saved)]);
      }
      for (const [saved, text] of saves) expect(JSON.stringify(saved)).toBe(text);
    });
  });
});
