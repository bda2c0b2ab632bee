import fc from "fast-check";
import { expect, it } from "vitest";
import { chooseNode, excessOf, weightOf } from "../../../server/cluster/placement.ts";

const BUILD = { format: 2, content: 1 };
const node = (id, fields = {}) => ({
  ...{ id, protocol: 1, ...BUILD, players: 0, rooms: 0, load: 0.1 },
  ...{ isFull: false, isDraining: false, canSave: true, ...fields },
});
const choose = (nodes, wish = {}) =>
  chooseNode(nodes, { gameId: "game", needs: BUILD, protocol: 1, hereId: "a", ...wish })?.id;

it.each([
  ["is full", { isFull: true }],
  ["is stopping", { isDraining: true }],
  ["cannot save", { canSave: false }],
  ["does not know the save's content", { content: 0 }],
  ["does not speak the page's protocol", { protocol: 2 }],
])("a game opens on a busy node before an empty one that %s", (_, fields) => {
  expect(choose([node("a", fields), node("b", { players: 500 })])).toBe("b");
});

it("a game opens on the node that was asked, unless another is clearly emptier", () => {
  expect(choose([node("b"), node("a", { players: 4, rooms: 1 })])).toBe("a");
  expect(choose([node("b"), node("a", { players: 40, rooms: 10 })])).toBe("b");
});

it("when all are full, a game waits at one node whichever is asked, and games wait at all", () => {
  const nodes = ["a", "b", "c"].map((id) => node(id, { isFull: true }));
  const lines = Array.from({ length: 30 }, (_, index) => [
    ...new Set(nodes.map(({ id }) => choose(nodes, { gameId: `${index}`, hereId: id }))),
  ]);
  expect(lines.filter((line) => line.length !== 1)).toEqual([]);
  expect(new Set(lines.flat()).size).toBe(3);
});

it("nothing is moved to an emptier node that measures itself busier", () => {
  const giver = node("a", { players: 400, load: 0.3 });
  expect(excessOf(giver, [node("b", { load: 0.2 })])).toBeGreaterThan(0);
  expect(excessOf(giver, [node("b", { load: 0.6 })])).toBe(0);
});

it("from any start, nodes even out and no game moves twice", () => {
  const partySizes = fc.array(fc.integer({ min: 1, max: 4 }), { maxLength: 150, size: "max" });
  const starts = fc.array(partySizes, { minLength: 2, maxLength: 6 });
  const property = fc.property(starts, fc.infiniteStream(fc.nat()), (start, asked) => {
    const games = start.map((sizes) => sizes.map((players) => ({ players, moves: 0 })));
    const reports = () =>
      games.map((held, index) => {
        const players = held.reduce((sum, game) => sum + game.players, 0);
        return node(`${index}`, { players, rooms: held.length });
      });
    const giver = () =>
      reports().findIndex((it, at, all) => excessOf(it, all.toSpliced(at, 1)) > 0);

    for (let from = giver(); from >= 0; from = giver()) {
      const game = games[from].shift();
      expect(++game.moves).toBe(1);
      games[choose(reports(), { hereId: `${asked.next().value % games.length}` })].push(game);
    }
    const weights = reports().map(weightOf);
    const mean = weights.reduce((sum, weight) => sum + weight) / weights.length;
    expect(Math.max(...weights)).toBeLessThanOrEqual(Math.max(1.1 * mean, mean + 20));
  });
  fc.assert(property, { seed: 16, numRuns: 100 });
});
