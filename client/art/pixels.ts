import type { Bitmap } from "./sprites/index.ts";

/** Colours are 0xRRGGBB. A shader returns nothing where it leaves a pixel as it was. */
export type Shader = (x: number, y: number) => number | undefined;

/** Colours from dark to light. */
export type Ramp = readonly [number, ...number[]];

/** A bitmap to paint on. Whatever falls outside it is dropped. */
export class Pixels implements Bitmap {
  readonly data: Uint8ClampedArray<ArrayBuffer>;
  private readonly view: DataView;

  constructor(
    readonly width: number,
    readonly height: number,
  ) {
    this.data = new Uint8ClampedArray(width * height * 4);
    this.view = new DataView(this.data.buffer);
  }

  set(x: number, y: number, colour: number, opacity = 1): void {
    if (x < 0 || y < 0 || x >= this.width || y >= this.height) return;
    this.view.setUint32((y * this.width + x) * 4, colour * 256 + Math.round(opacity * 255));
  }

  /** The shader is given coordinates from the box's own top left corner. */
  shade(left: number, top: number, width: number, height: number, shader: Shader): this {
    const [startX, startY] = [Math.round(left), Math.round(top)];
    for (let y = 0; y < height; y++) {
      for (let x = 0; x < width; x++) {
        const colour = shader(x, y);
        if (colour !== undefined) this.set(startX + x, startY + y, colour);
      }
    }
    return this;
  }

  fill(left: number, top: number, width: number, height: number, colour: number): this {
    return this.shade(left, top, width, height, () => colour);
  }
}

export const shaded = (width: number, height: number, shader: Shader): Pixels =>
  new Pixels(width, height).shade(0, 0, width, height, shader);

/** Reads rows of characters as colours, repeating sideways. An unlisted character is clear. */
export const pattern =
  (rows: readonly string[], inks: Readonly<Record<string, number>>): Shader =>
  (x, y) => {
    const row = rows[y];
    return row === undefined ? undefined : inks[row.charAt(x % row.length)];
  };

export const toneOf = (ramp: Ramp, tone: number): number =>
  ramp[Math.max(0, Math.min(ramp.length - 1, Math.floor(tone)))] ?? ramp[0];

const BAYER = [0, 8, 2, 10, 12, 4, 14, 6, 3, 11, 1, 9, 15, 7, 13, 5];

/** An ordered threshold between 0 and 1, for blending two colours without making a third. */
export const dither = (x: number, y: number): number =>
  ((BAYER[(y & 3) * 4 + (x & 3)] ?? 0) + 0.5) / 16;

export function blend(from: number, to: number, share: number): number {
  const channel = (shift: number) =>
    Math.round(((from >> shift) & 255) * (1 - share) + ((to >> shift) & 255) * share) << shift;
  return channel(16) | channel(8) | channel(0);
}

/** Lengthens a ramp by putting `steps - 1` colours between each pair. */
export function widen(ramp: Ramp, steps: number): Ramp {
  const rest = Array.from({ length: (ramp.length - 1) * steps }, (_, index) => {
    const tone = (index + 1) / steps;
    return blend(toneOf(ramp, tone), toneOf(ramp, tone + 1), tone % 1);
  });
  return [ramp[0], ...rest];
}
