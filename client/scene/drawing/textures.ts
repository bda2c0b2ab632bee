import type Phaser from "phaser";
import type { Point } from "../../../shared/movement/units.ts";
import type { Bitmap } from "../../art/sprites/index.ts";

/** Something that can be drawn: part of a texture, and the pixel by which it is placed. */
export interface Stamp {
  frame: Phaser.Textures.Frame;
  anchor: Point;
}

export const TOP_LEFT: Point = { x: 0, y: 0 };

export const middleOf = ({ width, height }: Bitmap): Point => ({ x: width >> 1, y: height >> 1 });

/** Kept in main memory: these canvases are written once and then only read. */
export function blankCanvas(width: number, height: number): CanvasRenderingContext2D {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  return canvas.getContext("2d", { willReadFrequently: true }) as CanvasRenderingContext2D;
}

export function paste(context: CanvasRenderingContext2D, bitmap: Bitmap, x: number, y: number) {
  context.putImageData(new ImageData(bitmap.data, bitmap.width, bitmap.height), x, y);
}

/** Textures that are freed together. */
export class TextureSet {
  private readonly textures = new Set<Phaser.Textures.Texture>();

  constructor(private readonly store: Phaser.Textures.TextureManager) {}

  upload(canvas: HTMLCanvasElement): Phaser.Textures.Texture {
    const key = Math.random().toString(36);
    const texture = this.store.create(key, canvas) as Phaser.Textures.Texture;
    texture.add("__BASE", 0, 0, 0, canvas.width, canvas.height);
    this.textures.add(texture);
    return texture;
  }

  stampOf(bitmap: Bitmap, anchor = TOP_LEFT): Stamp {
    const context = blankCanvas(bitmap.width, bitmap.height);
    paste(context, bitmap, 0, 0);
    return { frame: this.upload(context.canvas).get(), anchor };
  }

  free(): void {
    for (const texture of this.textures) this.store.remove(texture);
    this.textures.clear();
  }
}

export function partOf(texture: Phaser.Textures.Texture, ...box: [number, number, number, number]) {
  return texture.add(box.join(), 0, ...box) as Phaser.Textures.Frame;
}
