import { type Bitmap, rasterise, type Sprite, sprites } from "../../art/sprites/index.ts";

export interface Pose {
  animation?: string;
  frame?: number;
  variant?: number;
}

function spriteNamed(name: string): Sprite {
  const sprite = sprites[name];
  if (!sprite) throw new RangeError(`There is no sprite named "${name}".`);
  return sprite;
}

export function blankCanvas(width: number, height: number): CanvasRenderingContext2D {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const context = canvas.getContext("2d");
  if (!context) throw new Error("This browser cannot draw on a canvas.");
  return context;
}

export function canvasOf({ width, height, data }: Bitmap): HTMLCanvasElement {
  const context = blankCanvas(width, height);
  context.putImageData(new ImageData(data, width, height), 0, 0);
  return context.canvas;
}

const painted = new Map<string, HTMLCanvasElement>();

/** One frame of a sprite, painted once. Frames wrap round, and a tier too high takes the last look. */
export function spriteCanvas(name: string, pose: Pose = {}): HTMLCanvasElement {
  const { animation = "idle" } = pose;
  const sprite = spriteNamed(name);
  const frames = sprite.animations[animation]?.frames.length ?? 1;
  const frame = ((pose.frame ?? 0) + frames) % frames;
  const variant = Math.max(0, Math.min(pose.variant ?? 0, sprite.variants.length - 1));
  const key = `${name} ${animation} ${frame} ${variant}`;
  let canvas = painted.get(key);
  if (!canvas) {
    canvas = canvasOf(rasterise(sprite, animation, frame, variant));
    painted.set(key, canvas);
  }
  return canvas;
}

/** Draws a sprite with its feet at a point, on the frame that its animation has reached. */
export function drawSprite(
  context: CanvasRenderingContext2D,
  name: string,
  place: { x: number; y: number },
  seconds: number,
  pose: Pose = {},
): void {
  const { anchor, animations } = spriteNamed(name);
  const frame = Math.floor(seconds * (animations[pose.animation ?? "idle"]?.framesPerSecond ?? 0));
  const canvas = spriteCanvas(name, { frame, ...pose });
  context.drawImage(canvas, Math.round(place.x) - anchor.x, Math.round(place.y) - anchor.y);
}
