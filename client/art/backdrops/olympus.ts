import { crags, grain } from "../noise.ts";
import { blend, type Ramp, toneOf } from "../pixels.ts";
import { cypress, temple } from "./buildings.ts";
import { cloud, cloudBank, disc, peak, sky } from "./landforms.ts";
import { LAYER_HEIGHT, Layer } from "./layer.ts";

const CLOUD: Ramp = [0xb4c4ea, 0xd6def4, 0xf4f2f8];

/** A flat-topped pillar of rock with a temple among cypresses. */
function acropolis(layer: Layer, x: number, top: number, unit: number): void {
  const stone: Ramp = [0x7c8cc0, 0x8a9aca, 0x9eaad2, 0xb4b8d8];
  for (let depth = 0; top + depth < LAYER_HEIGHT; depth++) {
    const flank = (seed: number) =>
      Math.round(unit * 12 + depth * 0.14 + crags(depth, 32, seed) * 12);
    const [left, right] = [flank(x), flank(x + 5)];
    layer.shade(x - left, top + depth, left + right, 1, (across) => {
      const seam = crags(across - left + (depth >> 3), 16, x);
      if (depth < 2 + seam * 6) return depth < 2 ? 0x9cc4ac : 0x7ca8a8;
      return toneOf(stone, 2.4 - (across / (left + right)) * 2.8 + seam * 2);
    });
  }
  temple(layer, x, top, unit, [0x8490c4, 0xb4b8dc, 0xdcdcee, 0xfaf6f2]);
  for (const offset of [-12.5, -10.5, 11.5]) {
    const height = Math.round(unit * (6 + grain(x, offset * 2) * 4));
    cypress(layer, x + offset * unit, top + 1, height, [0x5f8ca0, 0x7ca8a8]);
  }
}

export function olympus(): Layer[] {
  const heavens = sky([0x4a82d4, 0x68a4e6, 0x9ccaf0, 0xe4dcdc, 0xfadcbc]);
  for (const [radius, share] of [
    [34, 0.14],
    [25, 0.34],
    [17, 1],
  ] as const) {
    disc(heavens, 370, 88, radius, blend(0x72ace8, 0xfffbe0, share));
  }

  const high = new Layer(0.03, 2);
  for (const [x, base, width] of [
    [20, 96, 84],
    [190, 66, 48],
    [290, 122, 70],
    [430, 58, 36],
  ] as const) {
    cloud(high, x, base, width, CLOUD);
  }

  const range = new Layer(0.06);
  for (const [x, top] of [
    [20, 142],
    [250, 150],
    [440, 134],
    [130, 104],
    [340, 126],
  ] as const) {
    peak(range, x, top, [0x94a8dc, 0xaebce4], [0xc4d0f0, 0xf4f2f8]);
  }
  cloudBank(range, 206, 2, [0xc8cdec, 0xdcdcf0, 0xf2e8ec]);

  const shrines = new Layer(0.15);
  acropolis(shrines, 90, 196, 3);
  acropolis(shrines, 340, 214, 4);

  const low = new Layer(0.28, 5);
  cloudBank(low, 252, 6, [0xa8b6e2, 0xc4cdee, 0xe6e6f6]);
  return [heavens, high, range, shrines, low];
}
