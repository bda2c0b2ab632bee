import { heroFits } from "../../../shared/movement/body.ts";
import type { Grid } from "../../../shared/movement/grid.ts";
import { type Point, standingIn, tileOf } from "../../../shared/movement/units.ts";
import { isFooting, isInside } from "../travel/terrain.ts";

/** The floors two steps outside an arena's sides from which a hero can walk straight in. */
export function* thresholdsOf(grid: Grid): Generator<Point> {
  const { arena } = grid;
  if (!arena) return;
  const sides = [
    { column: tileOf(arena.left) - 2, inward: 1 },
    { column: tileOf(arena.right) + 1, inward: -1 },
  ];
  for (const { column, inward } of sides) {
    for (let row = tileOf(arena.top); row < tileOf(arena.bottom); row++) {
      const spot = standingIn(column, row);
      const isOpen = (steps: number) => heroFits(grid, standingIn(column + steps * inward, row));
      if (isInside(grid, spot) && isFooting(grid, column, row) && [0, 1, 2].every(isOpen))
        yield spot;
    }
  }
}
