import { palette } from "./palette.ts";
import type { Sprite } from "./sprite.ts";

/** The arguments of `new ImageData(data, width, height)`. */
export interface Bitmap {
  readonly width: number;
  readonly height: number;
  readonly data: Uint8ClampedArray<ArrayBuffer>;
}

/** Paints one frame as RGBA. Throws if the sprite has no such animation, frame or variant. */
export function rasterise(sprite: Sprite, animation = "idle", frame = 0, variant = 0): Bitmap {
  const picture = sprite.animations[animation]?.frames[frame]?.picture;
  const letters = sprite.variants[variant];
  if (picture === undefined || letters === undefined) {
    throw new RangeError(`The sprite has no frame ${frame} of ${animation} in variant ${variant}.`);
  }
  const { width, height, anchor } = sprite;
  const data = new Uint8ClampedArray(width * height * 4);
  const view = new DataView(data.buffer);
  for (const { x, y, ink } of picture) {
    const colour = palette[letters[Number(ink) - 1] ?? ink];
    if (colour === undefined) throw new RangeError(`The palette has no colour "${ink}".`);
    view.setUint32(((anchor.y + y) * width + anchor.x + x) * 4, colour * 256 + 255);
  }
  return { width, height, data };
}
