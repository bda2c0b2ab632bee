export const STEPS_PER_SECOND = 60;
export const STEP_MS = 1000 / STEPS_PER_SECOND;

/** Positions and speeds are whole subpixels, so every machine computes the same step. */
export const PIXEL = 16;
export const TILE_PIXELS = 16;
export const TILE = PIXEL * TILE_PIXELS;
const TILE_BITS = Math.log2(TILE);

export const tileOf = (subpixels: number): number => subpixels >> TILE_BITS;
export const stepsIn = (seconds: number): number => Math.round(seconds * STEPS_PER_SECOND);

/** In subpixels, with y pointing down. Whatever stands is placed by the centre of its feet. */
export interface Point {
  x: number;
  y: number;
}

export interface Box {
  left: number;
  right: number;
  top: number;
  bottom: number;
}

export const standingIn = (column: number, row: number): Point => ({
  x: column * TILE + TILE / 2,
  y: (row + 1) * TILE,
});

/** The larger of the two distances, across and up. */
export const distanceBetween = (a: Point, b: Point): number =>
  Math.max(Math.abs(a.x - b.x), Math.abs(a.y - b.y));
