import { expect, test } from "vitest";
import { Mirror } from "../../../server/room/mirror/index.ts";
import { GameState } from "../../../shared/protocol/state/game.ts";
import { forSeeds, generatedGame, makeMove, nextMove } from "./generatedPlay.ts";
import { open, reload, throughJson } from "./playground.ts";

const BAD_VALUES = [
  undefined,
  null,
  -1,
  0,
  0.5,
  3,
  70,
  1e9,
  -1e300,
  "",
  "__proto__",
  "level3:boss",
  true,
  [],
  {},
  [[]],
];

const placesIn = (holder) =>
  Object.entries(holder).flatMap(([key, value]) => [
    [holder, key],
    ...(value && typeof value === "object" ? placesIn(value) : []),
  ]);

test("a save with bad values anywhere loads, plays, and then saves as one that needs no repair", () => {
  forSeeds(5, (seed) => {
    const { game: original, members, random } = generatedGame(seed);
    for (let turn = 0; turn < 120; turn++) makeMove(original, nextMove(random, original, members));
    for (let attempt = 0; attempt < 12; attempt++) {
      const document = throughJson(original.capture());
      const places = [document.world, ...Object.values(document.characters)].flatMap(placesIn);
      for (let edit = 0; edit < 25; edit++) {
        const [holder, key] = random.pick(places);
        holder[key] = structuredClone(random.pick(BAD_VALUES));
      }
      const { game } = open(document, members);
      const mirror = new Mirror(new GameState());
      for (let turn = 0; turn < 8; turn++) {
        makeMove(game, nextMove(random, game, members));
        mirror.update(game, 0);
      }
      const loaded = reload(game);
      expect(loaded.notes).toEqual([]);
      expect(loaded.game.capture()).toEqual(game.capture());
    }
  });
});
