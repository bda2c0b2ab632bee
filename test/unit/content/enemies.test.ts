import { expect, test } from "vitest";
import { ENEMIES } from "../../../shared/content/enemies/index.ts";
import { HERO_HALF_WIDTH } from "../../../shared/movement/body.ts";

test("an enemy that cannot move leaves no spot where it bites at a hero for ever and misses", () => {
  const blows = [...ENEMIES.values()]
    .filter(({ speed }) => speed === 0)
    .flatMap((kind) =>
      kind.moves.filter(({ type }) => type === "rush").map((move) => ({ kind, move })),
    );
  expect(blows.length).toBeGreaterThan(0);
  for (const { kind, move } of blows) {
    expect(kind.halfWidth + move.reach + HERO_HALF_WIDTH, move.name).toBeGreaterThan(move.range);
  }
});
