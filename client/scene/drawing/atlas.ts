import type { Point } from "../../../shared/movement/units.ts";
import { EFFECTS, type EffectName } from "../../art/effects.ts";
import {
  type Animation,
  type Bitmap,
  type Hand,
  rasterise,
  type Sprite,
  sprites,
} from "../../art/sprites/index.ts";
import {
  HAZARD_FRAMES,
  HAZARD_GLOWS,
  type HazardLook,
  paintHazard,
} from "../../art/terrain/hazards.ts";
import { blankCanvas, middleOf, partOf, paste, type Stamp, type TextureSet } from "./textures.ts";

const WIDTH = 2048;

export interface Pose extends Stamp {
  hand: Hand | undefined;
  /** Pixels from the anchor up to the top of what is drawn. */
  stature: number;
}

/** Every sprite, effect and hazard in one texture, so that a frame takes few draw calls. */
export class Atlas {
  private readonly poses = new Map<Animation, Pose[][]>();
  private readonly strips = new Map<string, Stamp[]>();

  constructor(textures: TextureSet) {
    const queue: { bitmap: Bitmap; stamp: Partial<Stamp> }[] = [];
    const enqueue = <Extra>(bitmap: Bitmap, anchor: Point, extra?: Extra) => {
      const stamp = { anchor, ...extra };
      queue.push({ bitmap, stamp });
      return stamp as Stamp & Extra;
    };
    for (const sprite of Object.values(sprites)) {
      for (const [name, animation] of Object.entries(sprite.animations)) {
        const variants = sprite.variants.map((_, variant) =>
          animation.frames.map(({ hand, picture }, frame) => {
            const stature = picture.reduce((most, { y }) => Math.max(most, -y), 0);
            const bitmap = rasterise(sprite, name, frame, variant);
            return enqueue(bitmap, sprite.anchor, { hand, stature });
          }),
        );
        this.poses.set(animation, variants);
      }
    }
    const hazards = (Object.keys(HAZARD_GLOWS) as HazardLook[]).map((look): [string, Bitmap[]] => [
      look,
      Array.from({ length: HAZARD_FRAMES }, (_, frame) => paintHazard(look, frame)),
    ]);
    for (const [name, bitmaps] of [...Object.entries(EFFECTS), ...hazards]) {
      this.strips.set(
        name,
        bitmaps.map((bitmap) => enqueue(bitmap, middleOf(bitmap))),
      );
    }

    const { height, placed } = shelve(queue);
    const context = blankCanvas(WIDTH, height);
    for (const { bitmap, x, y } of placed) paste(context, bitmap, x, y);
    const texture = textures.upload(context.canvas);
    for (const { bitmap, stamp, x, y } of placed) {
      stamp.frame = partOf(texture, x, y, bitmap.width, bitmap.height);
    }
  }

  /** The frame that a sprite shows `elapsedMs` into an animation, or into `idle` if it has none. */
  pose(spriteName: string, animationName = "idle", elapsedMs = 0, variant = 0): Pose {
    const { animations } = spriteOf(spriteName);
    const animation = (animations[animationName] ?? animations.idle) as Animation;
    const variants = this.poses.get(animation) as Pose[][];
    const frames = variants[Math.max(0, variant) % variants.length] as Pose[];
    const count = Math.floor((elapsedMs * animation.framesPerSecond) / 1000);
    return frames[
      animation.loops ? count % frames.length : Math.min(count, frames.length - 1)
    ] as Pose;
  }

  /** `progress` runs from 0 to 1 over the frames, and then round again. */
  effect(name: EffectName | HazardLook, progress = 0): Stamp {
    const frames = this.strips.get(name) as Stamp[];
    return frames[Math.floor(progress * frames.length) % frames.length] as Stamp;
  }
}

export function spriteOf(name: string): Sprite {
  const sprite = sprites[name];
  if (!sprite) throw new RangeError(`There is no sprite called "${name}".`);
  return sprite;
}

/** Lays bitmaps out in rows, tallest first, a pixel apart so that a turned one cannot bleed. */
function shelve<Entry extends { bitmap: Bitmap }>(entries: Entry[]) {
  let [x, y, height] = [0, 0, 0];
  const placed = entries
    .toSorted((a, b) => b.bitmap.height - a.bitmap.height)
    .map((entry) => {
      if (x + entry.bitmap.width > WIDTH) [x, y] = [0, height];
      const place = { ...entry, x, y };
      x += entry.bitmap.width + 1;
      height = Math.max(height, y + entry.bitmap.height + 1);
      return place;
    });
  return { height, placed };
}
