import { crags, grain, PERIOD, swell } from "../noise.ts";
import { dither, type Ramp, toneOf, widen } from "../pixels.ts";
import { LAYER_HEIGHT, Layer } from "./layer.ts";

/** Bands of colour from top to bottom, dithered where they meet. */
export function sky(colours: Ramp): Layer {
  const bands = widen(colours, 5);
  return new Layer(0).shade(0, 0, PERIOD, LAYER_HEIGHT, (x, y) =>
    toneOf(bands, ((y - 12) / (LAYER_HEIGHT - 24)) * bands.length + (dither(x, y) - 0.5) * 0.5),
  );
}

export function disc(layer: Layer, x: number, y: number, radius: number, colour: number): void {
  layer.shade(x - radius, y - radius, radius * 2, radius * 2, (across, down) =>
    (across + 0.5 - radius) ** 2 + (down + 0.5 - radius) ** 2 < radius ** 2 ? colour : undefined,
  );
}

/** Rough ground up to about `top`. The ramp is its body, then its lit rim. */
export function ridge(layer: Layer, top: number, height: number, seed: number, ramp: Ramp): void {
  for (let x = 0; x < PERIOD; x++) {
    const crest = Math.round(top + crags(x, 64, seed) * height);
    layer.shade(x, crest, 1, LAYER_HEIGHT - crest, (_, y) =>
      toneOf(ramp, ramp.length - y * 0.45 - dither(x, y + crest)),
    );
  }
}

/** A rough cone from a base at `y`: a stalagmite if `length` is negative. */
export function spire(layer: Layer, x: number, y: number, length: number, ramp: Ramp): void {
  const rows = Math.abs(length);
  for (let row = 0; row < rows; row++) {
    const half = (1 - row / rows) ** 1.5 * (3 + rows * 0.14) + swell(row, 4, x) * 1.3;
    layer.shade(x - half, y + row * Math.sign(length), half * 2, 1, (across) =>
      toneOf(ramp, across < half * 0.55 ? 1 : 0),
    );
  }
}

/** A mountain lit from the left. Each ramp is shadow, then light. */
export function peak(layer: Layer, x: number, top: number, stone: Ramp, snow: Ramp): void {
  for (let depth = 0; top + depth < LAYER_HEIGHT; depth++) {
    const flank = (seed: number) =>
      Math.round(depth * 0.62 + crags(depth, 32, seed) * Math.min(depth, 30));
    const left = flank(x);
    const spine = left + (crags(depth, 32, x + 7) - 0.35) * Math.min(depth, 44);
    layer.shade(x - left, top + depth, left + flank(x + 3) + 1, 1, (across) => {
      const gully = crags(across - left + depth * (across < spine ? 0.5 : -0.5), 16, x);
      const lit = across < spine ? gully > 0.27 : gully > 0.78;
      return toneOf(depth < 14 + gully * 52 ? snow : stone, lit ? 1 : 0);
    });
  }
}

/** A heap of puffs on a flat base. The ramp runs from its underside to its lit top. */
export function cloud(layer: Layer, x: number, base: number, width: number, ramp: Ramp): void {
  const puffs = Math.round(width / 9);
  ramp.forEach((colour, tone) => {
    for (let puff = 0; puff <= puffs; puff++) {
      const bulk = Math.sin(((puff + 0.5) / (puffs + 1)) * Math.PI);
      const radius = Math.round(4 + bulk * width * (0.07 + grain(puff, x) * 0.1)) - tone;
      const [middleX, middleY] = [x + puff * 9 - tone, base - radius * 0.6 - tone * 2];
      layer.shade(middleX - radius, middleY - radius, radius * 2, radius * 2, (across, down) => {
        const inside = (across + 0.5 - radius) ** 2 + (down + 0.5 - radius) ** 2 < radius ** 2;
        return inside && middleY - radius + down < base - tone * 2 ? colour : undefined;
      });
    }
  });
}

/** A sea of cloud from `top` down. The ramp runs from its depths to its lit crests. */
export function cloudBank(layer: Layer, top: number, seed: number, ramp: Ramp): void {
  const PUFFS = 22;
  [...ramp].reverse().forEach((colour, tier) => {
    for (let puff = 0; puff < PUFFS; puff++) {
      const x = Math.round(((puff + grain(puff, seed) * 0.7) * PERIOD) / PUFFS);
      const radius = Math.round(15 + grain(puff, seed + 1) * 12);
      const y = top + swell(x, 128, seed) * 30 + 20 + tier * tier * 4;
      disc(layer, x + tier * tier * 3, y, radius, colour);
    }
    layer.fill(0, top + 46 + tier * tier * 4, PERIOD, LAYER_HEIGHT - top, colour);
  });
}
