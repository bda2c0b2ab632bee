// An arena's walls are one-way: a friend can come in, and nobody can leave.
import { type Body, HERO_HALF_WIDTH, HERO_HEIGHT, Mode } from "./body.ts";
import type { Grid } from "./grid.ts";
import type { Box, Point } from "./units.ts";

/** Whether all of a standing hero would be inside. */
export const isInArena = ({ arena }: Grid, { x, y }: Point): boolean =>
  arena !== undefined &&
  x >= arena.left + HERO_HALF_WIDTH &&
  x <= arena.right - HERO_HALF_WIDTH &&
  y >= arena.top + HERO_HEIGHT &&
  y <= arena.bottom;

export function keepInArena(body: Body, { left, right, top, bottom }: Box): void {
  const x = Math.max(left + HERO_HALF_WIDTH, Math.min(right - HERO_HALF_WIDTH, body.x));
  const y = Math.max(top + HERO_HEIGHT, Math.min(bottom, body.y));
  if (x !== body.x) body.vx = 0;
  if (y !== body.y) body.vy = 0;
  if (y < body.y) body.mode = Mode.ground;
  body.x = x;
  body.y = y;
}
