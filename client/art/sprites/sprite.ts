import { type Picture, type Point, recolour } from "./picture.ts";

/** Where a held weapon's grip goes, from the anchor, and how far to turn it clockwise. */
export interface Hand extends Point {
  readonly degrees: number;
}

export interface Frame {
  readonly picture: Picture;
  /** Absent when the hands are busy or the sprite holds nothing. */
  readonly hand?: Hand;
}

export interface Animation {
  readonly frames: readonly Frame[];
  readonly framesPerSecond: number;
  /** An animation that does not loop rests on its last frame. */
  readonly loops: boolean;
}

/** Every sprite faces right and has an `idle` animation. All its frames have one size. */
export interface Sprite {
  readonly width: number;
  readonly height: number;
  /** From the frame's top left corner: the feet's centre, or the middle of a shot. */
  readonly anchor: Point;
  /** Where a weapon is held, from the frame's top left corner. */
  readonly grip?: Point;
  /** For each variant, the palette letters that the digits 1, 2, 3… stand for. */
  readonly variants: readonly string[];
  readonly animations: Readonly<Record<string, Animation>>;
}

type Animations = { readonly idle: Animation } & Sprite["animations"];

export function loop(framesPerSecond: number, frames: readonly (Picture | Frame)[]): Animation {
  const asFrame = (frame: Picture | Frame) => ("picture" in frame ? frame : { picture: frame });
  return { frames: frames.map(asFrame), framesPerSecond, loops: true };
}

export function once(framesPerSecond: number, frames: readonly (Picture | Frame)[]): Animation {
  return { ...loop(framesPerSecond, frames), loops: false };
}

export function still(frame: Picture | Frame): Animation {
  return loop(1, [frame]);
}

/** Fits the frame around every picture, centred on the anchor so that flipping does not move it. */
export function sprite(animations: Animations, variants: readonly string[] = [""]): Sprite {
  let [reach, top, bottom] = [0, 0, 0];
  for (const { picture } of Object.values(animations).flatMap(({ frames }) => frames)) {
    for (const { x, y } of picture) {
      reach = Math.max(reach, -x, x + 1);
      top = Math.min(top, y);
      bottom = Math.max(bottom, y + 1);
    }
  }
  const anchor = { x: reach, y: -top };
  return { width: 2 * reach, height: bottom - top, anchor, variants, animations };
}

/** A 16 by 16 sprite, whose pictures lie between (-8, -16) and (7, -1). */
export function icon(animations: Animations, variants: readonly string[] = [""]): Sprite {
  return { width: 16, height: 16, anchor: { x: 8, y: 16 }, variants, animations };
}

/** The same sprite with each letter of `from` as the one at its place in `to`. */
export function repainted(original: Sprite, from: string, to: string): Sprite {
  const animations = Object.entries(original.animations).map(([name, animation]) => {
    const frames = animation.frames.map((frame) => ({
      ...frame,
      picture: recolour(frame.picture, from, to),
    }));
    return [name, { ...animation, frames }];
  });
  return { ...original, animations: Object.fromEntries(animations) };
}
