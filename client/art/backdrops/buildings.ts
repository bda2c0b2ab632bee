import { type Ramp, toneOf } from "../pixels.ts";
import type { Layer } from "./layer.ts";

// Ramps here have four colours: deep shadow, shadow, body and light.

export function shaft(
  layer: Layer,
  x: number,
  top: number,
  bottom: number,
  width: number,
  ramp: Ramp,
) {
  layer.shade(x - width / 2, top, width, bottom - top, (across) => {
    const light = 3.7 - Math.abs(across / width - 0.25) * 4.2;
    return toneOf(ramp, width > 8 && across % 4 === 3 ? light - 1 : light);
  });
}

/** A slab centred on `x`, lit on top and shadowed beneath. */
export function slab(
  layer: Layer,
  x: number,
  top: number,
  width: number,
  height: number,
  ramp: Ramp,
) {
  layer.shade(x - width / 2, top, width, height, (_, y) => {
    if (y === 0) return toneOf(ramp, 3);
    return toneOf(ramp, y === height - 1 ? 1 : 2);
  });
}

export function column(
  layer: Layer,
  x: number,
  top: number,
  bottom: number,
  width: number,
  ramp: Ramp,
) {
  const step = Math.ceil(width / 6);
  shaft(layer, x, top, bottom, width, ramp);
  for (const tier of [0, 1]) {
    const breadth = width + step * (4 - tier * 2);
    slab(layer, x, top + tier * step, breadth, step, ramp);
    slab(layer, x, bottom - (tier + 1) * step, breadth, step, ramp);
  }
}

/** A temple front, standing on `ground`. `unit` is the width of a column. */
export function temple(layer: Layer, x: number, ground: number, unit: number, ramp: Ramp): void {
  const width = unit * 16;
  const [floor, eaves] = [ground - unit * 2, ground - unit * 8];
  layer.fill(x - unit * 6, eaves, unit * 12, floor - eaves, ramp[0]);
  for (let index = 0; index < 6; index++) {
    column(layer, x + (index - 2.5) * unit * 2.6, eaves, floor, unit, ramp);
  }
  slab(layer, x, floor, width, unit, ramp);
  slab(layer, x, floor + unit, width + unit * 2, unit, ramp);
  slab(layer, x, eaves - unit, width, unit, ramp);
  layer.shade(x - width / 2 - 1, eaves - unit * 4, width + 2, unit * 3, (across, down) => {
    const inset = down - (Math.abs(across - width / 2 - 0.5) * 6) / 16;
    if (inset < 0) return undefined;
    return toneOf(ramp, inset < 2 || down === unit * 3 - 1 ? 3 : 1);
  });
}

export function cypress(layer: Layer, x: number, ground: number, height: number, ramp: Ramp): void {
  const half = Math.ceil(height / 8);
  layer.shade(x - half, ground - height, half * 2, height, (across, down) => {
    const girth = Math.sin((down / height) ** 1.3 * 2.7 + 0.12) * half + (down % 3) * 0.25;
    const offset = across + 0.5 - half;
    return Math.abs(offset) > girth ? undefined : toneOf(ramp, offset < (down % 2) - 1 ? 1 : 0);
  });
}
