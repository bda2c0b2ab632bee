import { shaded } from "../../art/pixels.ts";
import { Colour } from "../colours.ts";
import { blankCanvas, type Stamp, type TextureSet } from "./textures.ts";

const PIXEL_FONT = '8px "Silkscreen", monospace';
/** Silkscreen has only Latin letters, and other scripts need more pixels to be read. */
const OTHER_FONT = "11px sans-serif";
const NOT_LATIN = /[^\u0020-\u024f]/u;
const MAX_WIDTH = 240;
const HEIGHT = 16;
const BASELINE = 11;

/** Text as white pixels with a dark outline, placed by the middle of its baseline. */
export class Labels {
  private readonly stamps = new Map<string, Stamp>();
  private readonly context = blankCanvas(MAX_WIDTH + 2, HEIGHT);

  constructor(private readonly textures: TextureSet) {}

  of(text: string): Stamp {
    const stamp = this.stamps.get(text) ?? this.write(text);
    this.stamps.set(text, stamp);
    return stamp;
  }

  /** For when a font has arrived, or the textures have been freed. */
  forget(): void {
    this.stamps.clear();
  }

  private write(text: string): Stamp {
    const { context } = this;
    context.font = NOT_LATIN.test(text) ? OTHER_FONT : PIXEL_FONT;
    const width = Math.min(MAX_WIDTH, Math.ceil(context.measureText(text).width)) + 2;
    context.clearRect(0, 0, MAX_WIDTH + 2, HEIGHT);
    context.fillText(text, 1, BASELINE, MAX_WIDTH);
    const { data } = context.getImageData(0, 0, width, HEIGHT);
    const inked = (x: number, y: number) =>
      x >= 0 && x < width && (data[(y * width + x) * 4 + 3] ?? 0) > 100;
    const touches = (x: number, y: number) => inked(x - 1, y) || inked(x, y) || inked(x + 1, y);
    const pixels = shaded(width, HEIGHT, (x, y) => {
      if (inked(x, y)) return Colour.white;
      return touches(x, y - 1) || touches(x, y) || touches(x, y + 1) ? Colour.ink : undefined;
    });
    return this.textures.stampOf(pixels, { x: width >> 1, y: BASELINE });
  }
}
