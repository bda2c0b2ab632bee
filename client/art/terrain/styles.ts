import type { Region } from "../../../shared/content/levels/level.ts";
import { grain, swell } from "../noise.ts";
import { pattern, type Ramp, type Shader, toneOf } from "../pixels.ts";
import { boulders, courses, type Stonework } from "./stonework.ts";

/** How far a trim may stand above the ground, in pixels. */
export const TRIM_RISE = 4;

export interface TerrainStyle {
  /** The first colour is the dark that deep rock fades to. */
  rock: Ramp;
  /** Kept duller than the rock, so that what can be stood on is never in doubt. */
  wall: Ramp;
  /** Of platforms and ladders: outline, shadow, body, light. */
  timber: Ramp;
  rockStones(): Stonework;
  wallStones(): Stonework;
  cornerRadius: number;
  /** The shelter above which a back wall stands. */
  wallShelter: number;
  /** Along the top of the ground. `x` is the level's, and `y` counts down from the surface. */
  trim: Shader;
  /** Under a ceiling, with `y` counting down from it. */
  fringe: Shader;
  /** A one-way platform, 16 by 8, in digits that index `timber`. */
  platform: readonly string[];
}

/** A living or crusted layer with a ragged lower edge, and tufts if `tuftShare` is above 0. */
const turf =
  (ramp: Ramp, tuftShare: number, blossom: number): Shader =>
  (x, y) => {
    if (y < 0) {
      const lush = swell(x, 16, 5) < tuftShare;
      const height = lush ? Math.floor(grain(x, 6) ** 2 * (TRIM_RISE + 1)) : 0;
      if (-y > height) return undefined;
      return -y === height && height > 2 && grain(x, 7) > 0.72
        ? blossom
        : toneOf(ramp, 2 + (x % 2));
    }
    const thickness = Math.round(2 + swell(x, 4, 8) * 2.5 + swell(x, 16, 9) ** 3 * 5);
    if (y > thickness) return undefined;
    if (y === thickness) return ramp[0];
    if (y === 0) return toneOf(ramp, 4);
    return toneOf(ramp, y === thickness - 1 ? 1 : 3.4 - y * 0.5 + grain(x, y) * 0.6);
  };

const dripstone =
  (ramp: Ramp, share: number): Shader =>
  (x, y) => {
    const cell = x >> 3;
    if (grain(cell, 10) > share) return undefined;
    const halfWidth = 3.4 * (1 - y / (4 + grain(cell, 11) * 10));
    const offset = (x & 7) - 3.5;
    return Math.abs(offset) > halfWidth ? undefined : toneOf(ramp, offset < 0 ? 1 : 0);
  };

const creepers =
  (ramp: Ramp): Shader =>
  (x, y) => {
    const length = swell(x, 32, 12) > 0.55 ? grain(x >> 1, 13) ** 3 * 16 : 0;
    if (y >= length || (x + (y >> 1)) % 2 === 0) return undefined;
    return toneOf(ramp, grain(x, y) * ramp.length);
  };

const MEANDER = [
  "WWWWWWWW",
  "wwwwwwww",
  "oooooooo",
  "YYYYYYYd",
  "ydddddyd",
  "ydyyydyd",
  "ydydddyd",
  "ydyyyyyd",
  "oddddddd",
  "yyyyyyyy",
  "oooooooo",
];
const PALACE_INKS = {
  W: 0xffffff,
  w: 0xd9dcf0,
  v: 0x8388b4,
  Y: 0xffe08a,
  y: 0xdca640,
  o: 0x7c5026,
  d: 0x25275a,
};

// biome-ignore format: a picture
const PLANKS = [
  "3333333333333330",
  "2222122222222210",
  "2122222221122210",
  "1111111111111110",
  "0000000000000000",
  "...010......010.",
  "....0........0..",
];
// biome-ignore format: a picture
const CORNICE = [
  "3333333333333333",
  "3232333333233333",
  "2222222222222222",
  "1111111111111111",
  "0220022002200220",
  "0110011001100110",
  ".00..00..00..00.",
];

export const TERRAIN_STYLES: Record<Region, TerrainStyle> = {
  underworld: {
    rock: [0x0e0714, 0x1a0e22, 0x2a1733, 0x3f2345, 0x583358, 0x77496c, 0x9a6480],
    wall: [0x170a1a, 0x1f0e22, 0x28132a, 0x321932, 0x3d1f39],
    timber: [0x1c0d16, 0x6b3a30, 0xa5663f, 0xe0a468],
    rockStones: () => boulders(9, 12),
    wallStones: () => boulders(6, 10),
    cornerRadius: 5,
    wallShelter: 0.4,
    trim: turf([0x2a1226, 0x7a2f45, 0xb04a4e, 0xd9735a, 0xf7b07e], 0.25, 0xffd27a),
    fringe: dripstone([0x2a1733, 0x492a4e], 0.5),
    platform: PLANKS,
  },
  olympus: {
    rock: [0x25203d, 0x38304f, 0x544662, 0x7a6374, 0xa58885, 0xcdb09a, 0xf0dcb8],
    wall: [0x555c86, 0x5f6791, 0x6a739c, 0x7680a8, 0x838db2],
    timber: [0x33203a, 0x96452f, 0xcf7642, 0xf7c07a],
    rockStones: () => boulders(7, 12),
    wallStones: () => boulders(5, 9),
    cornerRadius: 5,
    wallShelter: 0.47,
    trim: turf([0x2c4038, 0x2f7348, 0x4c9c48, 0x7cc44e, 0xc2ec72], 0.7, 0xfff2f0),
    fringe: creepers([0x2c5a42, 0x2f7348, 0x4c9c48]),
    platform: CORNICE,
  },
  palace: {
    rock: [0x12122b, 0x202246, 0x363a66, 0x585e8e, 0x868cb8, 0xb4b9da, 0xe2e5f7],
    wall: [0x191a3a, 0x1f2146, 0x272a54, 0x303462, 0x3a3f70],
    timber: [0x2e1c20, 0x9a6428, 0xe0a83e, 0xffeaa0],
    rockStones: () => courses(32, 16),
    wallStones: () => courses(32, 16),
    cornerRadius: 1,
    wallShelter: 0.46,
    trim: pattern(MEANDER, PALACE_INKS),
    fringe: pattern(["yyyy", "oooo", "vv..", "dd.."], PALACE_INKS),
    platform: CORNICE,
  },
  labyrinth: {
    rock: [0x080f12, 0x111d1f, 0x21302e, 0x39483e, 0x5a6650, 0x838965, 0xb0ae80],
    wall: [0x0b171b, 0x0f1f23, 0x14282b, 0x1a3233, 0x213c3b],
    timber: [0x14120f, 0x5e4426, 0x9a7238, 0xd8b268],
    rockStones: () => courses(16, 8),
    wallStones: () => courses(16, 8),
    cornerRadius: 2,
    wallShelter: 0.33,
    trim: turf([0x14241f, 0x24573f, 0x37805a, 0x58aa74, 0x9ad89a], 0.35, 0x9af5e6),
    fringe: creepers([0x1c4535, 0x24573f, 0x37805a]),
    platform: PLANKS,
  },
};
