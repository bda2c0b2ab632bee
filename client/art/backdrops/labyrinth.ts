import { grain, PERIOD } from "../noise.ts";
import { blend, type Ramp, toneOf } from "../pixels.ts";
import { column, slab } from "./buildings.ts";
import { sky } from "./landforms.ts";
import { LAYER_HEIGHT, Layer } from "./layer.ts";

const MIST = 0x2c6660;

/** A maze seen from above, in which each cell keeps its north or its west wall. */
function maze(layer: Layer, top: number, bottom: number): void {
  let y = top;
  for (let row = 0; y < bottom; row++) {
    const nearness = (y - top) / (bottom - top);
    const [depth, height] = [Math.round(4 + nearness * 12), Math.round(3 + nearness * 8)];
    const faded = (colour: number) => blend(MIST, colour, 0.25 + nearness * 0.75);
    layer.fill(0, y + height, PERIOD, LAYER_HEIGHT - y, faded(0x0e2226));
    for (let x = 0; x < PERIOD; x += 16) {
      const [width, length] = grain(x, row) < 0.6 ? [19, 2] : [3, depth + 2];
      layer.fill(x, y + length, width, height, faded(0x173a3c));
      layer.fill(x, y, width, length, faded(0x3a7a6c));
    }
    y += depth;
  }
}

/** A wall pierced by arches, crowned with bull's horns. */
function arcade(layer: Layer, span: number, top: number, ramp: Ramp): void {
  const radius = span * 0.36;
  layer.shade(0, top, PERIOD, LAYER_HEIGHT - top, (x, y) => {
    const rise = Math.max(0, radius + 16 - y);
    const inset = Math.hypot((x % span) - span / 2, rise) - radius;
    if (inset < 0) return undefined;
    if (inset < 3) return toneOf(ramp, 3 - inset * 0.6);
    return toneOf(ramp, y % 6 === 0 || (x + Math.floor(y / 6) * 8) % 16 === 0 ? 0 : 1);
  });
  slab(layer, 0, top, PERIOD, 4, ramp);
  for (let x = 0; x < PERIOD; x += span) {
    layer.shade(x - 9, top - 12, 18, 12, (across, down) => {
      const side = Math.abs(across - 8.5);
      const horn = Math.hypot(side, down * 0.85) > 7 && side < 9 - (down > 8 ? 1 : 0);
      return horn ? toneOf(ramp, across < 9 ? 2 : 1) : undefined;
    });
  }
}

export function labyrinth(): Layer[] {
  const far = new Layer(0.07);
  maze(far, 142, 300);

  const middle = new Layer(0.18);
  arcade(middle, 128, 96, [0x122c30, 0x173638, 0x1d4242, 0x2a5854]);

  const near = new Layer(0.34);
  const stone: Ramp = [0x0a181c, 0x0e2024, 0x132a2c, 0x1b3838];
  for (const x of [60, 316])
    column(near, x, 44, LAYER_HEIGHT + 12, 24, [0x1c1218, 0x28181c, 0x362022, 0x452a26]);
  near.fill(0, 0, PERIOD, 34, stone[0]);
  slab(near, 0, 34, PERIOD, 10, stone);
  for (let vine = 0; vine < 46; vine++) {
    near.shade(grain(vine, 1) * PERIOD, 44, 3, 8 + grain(vine, 2) ** 3 * 90, (x, y) =>
      x === 1 || (y + x * 2) % 7 < 2 ? toneOf(stone, 2 + (x & 1)) : undefined,
    );
  }
  return [sky([0x08161a, 0x123034, MIST, 0x1a4044, 0x0e2226]), far, middle, near];
}
