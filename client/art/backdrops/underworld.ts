import { crags, grain, PERIOD, swell } from "../noise.ts";
import { dither, type Ramp, toneOf } from "../pixels.ts";
import { column, temple } from "./buildings.ts";
import { ridge, sky, spire } from "./landforms.ts";
import { LAYER_HEIGHT, Layer } from "./layer.ts";

/** A wall of rock worn through into arches, its edges lit by the lava. */
function arches(layer: Layer, count: number, crown: number, seed: number, ramp: Ramp): void {
  const span = PERIOD / count;
  const wobble = Array.from({ length: LAYER_HEIGHT }, (_, y) => crags(y, 64, seed) - 0.5);
  for (let x = 0; x < PERIOD; x++) {
    const top = crown + grain(Math.floor(x / span), seed) * 46 + crags(x, 32, seed) * 14;
    const side = Math.abs((x % span) - span / 2);
    layer.shade(x, 0, 1, LAYER_HEIGHT, (_, y) => {
      const height = (y - top - 120) / 120;
      const opening = (1 - Math.abs(height) ** 3) * span * 0.43;
      const inset =
        side - opening + (wobble[(y + Math.floor(x / span) * 70) % LAYER_HEIGHT] ?? 0) * 16;
      if (inset < 0) return undefined;
      return toneOf(ramp, Math.min(1, y / 190) * ramp.length - inset * 0.2 - dither(x, y) * 0.7);
    });
  }
}

function dripstones(layer: Layer, count: number, base: number, length: number, ramp: Ramp): void {
  for (let index = 0; index < count; index++) {
    const x = Math.round(((index + grain(index, base)) * PERIOD) / count);
    spire(layer, x, base, Math.round(length * (0.35 + grain(x, base) ** 2 * 0.65)), ramp);
  }
}

function lavaFall(layer: Layer, x: number, top: number, bottom: number): void {
  const ramp: Ramp = [0x62222f, 0x7a272e, 0x92322e, 0xac422e];
  layer.shade(x - 6, top, 12, bottom - top, (across, down) => {
    const core = 2 + down / 60 + swell(down, 16, x) * 1.5 - Math.abs(across - 5.5);
    return core < 0 ? undefined : toneOf(ramp, core * 0.6 + swell(down, 8, across + x) * 1.6);
  });
}

export function underworld(): Layer[] {
  const far = new Layer(0.06);
  ridge(far, 150, 60, 3, [0x57202f, 0x6e2833]);
  ridge(far, 186, 14, 9, [0x4c1b2d, 0x5e2230]);
  temple(far, 150, 196, 4, [0x9c3a2e, 0x47192b, 0x521d2e, 0x6e2833]);
  for (const x of [46, 300, 420]) lavaFall(far, x, 40, 236);
  far.shade(0, 232, PERIOD, LAYER_HEIGHT - 232, (x, y) => {
    const glint = swell(x + y * 37, 32, y >> 1) * 1.5;
    return toneOf([0x42192c, 0x5a1f2e, 0x74262e, 0x92322e], 3.1 - y * 0.075 + glint);
  });
  dripstones(far, 26, 40, 80, [0x35142a, 0x40182d]);
  far.fill(0, 0, PERIOD, 41, 0x35142a);

  const middle = new Layer(0.16);
  dripstones(middle, 30, 44, 70, [0x2a1026, 0x35142a]);
  dripstones(middle, 14, 280, -80, [0x2a1026, 0x42192c]);
  for (const [x, top] of [
    [70, 206],
    [96, 228],
    [340, 196],
  ] as const) {
    column(middle, x, top, 290, 10, [0x2a1026, 0x33142a, 0x42192c, 0x5a2230]);
  }
  arches(middle, 2, 24, 5, [0x2a1026, 0x35142a, 0x4a1b2d, 0x6e2833]);

  const near = new Layer(0.32);
  dripstones(near, 12, 16, 96, [0x1a0a1c, 0x240e22]);
  near.fill(0, 0, PERIOD, 17, 0x1a0a1c);
  dripstones(near, 7, 300, -90, [0x1a0a1c, 0x2c1024]);
  ridge(near, 268, 36, 7, [0x1a0a1c, 0x240e22, 0x42192c]);

  return [sky([0x2a1026, 0x3c162c, 0x62232f, 0xa03c2e, 0xc85a30]), far, middle, near];
}
