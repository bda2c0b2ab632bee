import type { Region } from "../../../shared/content/levels/level.ts";
import { type Grid, Tile } from "../../../shared/movement/grid.ts";
import { TILE_PIXELS } from "../../../shared/movement/units.ts";
import { grain } from "../noise.ts";
import { type Pixels, type Ramp, type Shader, shaded, toneOf } from "../pixels.ts";
import { isSolid, tileNear } from "./autotile.ts";

export const HAZARD_FRAMES = 8;
const FIRE: Ramp = [0x8c1c2a, 0xd93a22, 0xf5701e, 0xffb03a, 0xfff2b0];
const INK = 0x170f22;

const ripple = (x: number, frame: number, waves: number) =>
  Math.sin(((x * waves) / TILE_PIXELS + frame / HAZARD_FRAMES) * 2 * Math.PI);

const molten =
  (frame: number): Shader =>
  (x, y) =>
    toneOf(FIRE, 1.9 + ripple(x + 3 * ripple(y, frame, 1), -frame, 1) * ripple(y, 0, 2) * 0.95);

const lava =
  (frame: number): Shader =>
  (x, y) => {
    const depth = y - Math.round(4 + ripple(x, frame, 1) * 1.2);
    if (depth < 0) return undefined;
    return depth < 4 ? toneOf(FIRE, 4.4 - depth * 0.7) : molten(frame)(x, y);
  };

const flames =
  (frame: number): Shader =>
  (x, y) => {
    const height = 10 + ripple(x + ripple(y, frame, 1), frame, 2) * 3 + ripple(x, -frame, 3) * 2;
    const heat = height - (TILE_PIXELS - y);
    return heat < 0 ? undefined : toneOf(FIRE, 0.8 + heat * 0.42);
  };

/** Two blades a tile, with a glint that runs up them. */
const spikes =
  (metal: Ramp, tip: number) =>
  (frame: number): Shader =>
  (x, y) => {
    const offset = (x % 8) - 3.5;
    const inside = (y - 1) * 0.29 - Math.abs(offset);
    if (inside < 0) return undefined;
    if (inside < 0.9) return INK;
    if (TILE_PIXELS - y === frame * 3) return 0xffffff;
    return y < 9 ? tip : toneOf(metal, offset < 0 ? 2 - (y >> 3) * (x % 2) : 0);
  };

const charged =
  (frame: number): Shader =>
  (x, y) => {
    const arc = 3 + Math.round(grain(x >> 1, frame) * 4);
    if (y === arc) return 0xffffff;
    if (Math.abs(y - arc) === 1) return 0x5fdce8;
    return spikes([0x9a6428, 0xe0a83e, 0xffeaa0], 0xd2fbff)(frame)(x, y);
  };

const SHADERS = {
  lava,
  molten,
  flames,
  charged,
  spikes: spikes([0x646b8c, 0x9aa3bf, 0xd5dbe8], 0xe8484a),
};
export type HazardLook = keyof typeof SHADERS;

export const HAZARD_GLOWS: Record<HazardLook, number | undefined> = {
  lava: 0xff5a1e,
  molten: undefined,
  flames: 0xff5a1e,
  charged: 0x3a9ae0,
  spikes: undefined,
};

export const paintHazard = (look: HazardLook, frame: number): Pixels =>
  shaded(TILE_PIXELS, TILE_PIXELS, SHADERS[look](frame));

/** Lava needs a basin: without a bank on each side, the Underworld's hazard is open fire. */
export function hazardLookAt(grid: Grid, region: Region, column: number, row: number): HazardLook {
  if (region !== "underworld") return region === "palace" ? "charged" : "spikes";
  if (tileNear(grid, column, row - 1) & Tile.hazard) return "molten";
  const banked = [-1, 1].every((direction) => {
    let bank = column;
    while (bank >= 0 && bank < grid.width && tileNear(grid, bank, row) & Tile.hazard) {
      bank += direction;
    }
    return isSolid(grid, bank, row);
  });
  return banked ? "lava" : "flames";
}
