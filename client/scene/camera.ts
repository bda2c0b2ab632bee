import type { Point } from "../../shared/movement/units.ts";
import type { Size } from "./viewport.ts";

// Distances are game pixels.
const LOOK_AHEAD = 44;
const LOOK_AHEAD_PER_PIXEL_RUN = 0.5;
/** The hero stands below the middle, since the way leads up. */
const EYE_HEIGHT = 24;
/** A jump no higher than this leaves the view level. */
const JUMP_ROOM = 60;
const LOOK_DOWN = 56;
const FOLLOW_MS = { across: 130, vertical: 150 };
const SHAKE_MS = 90;
/** A longer move in one frame is a respawn, and the view cuts to it. */
const MAX_FOLLOWED_MOVE = 120;

export interface Subject extends Point {
  grounded: boolean;
}

/** The share of the way to cover in `deltaMs`, which comes out the same at any frame rate. */
export const easing = (deltaMs: number, lagMs: number): number => 1 - Math.exp(-deltaMs / lagMs);

/** Keeps a view inside a level, or centres a level that is smaller than it. */
const confine = (start: number, view: number, level: number): number =>
  view > level ? Math.round((level - view) / 2) : Math.max(0, Math.min(level - view, start));

/** The part of a level that is on screen, in whole game pixels. */
export class Camera implements Size {
  left = 0;
  top = 0;
  width = 0;
  height = 0;

  private readonly exact: Point = { x: 0, y: 0 };
  private last: Point | undefined;
  private lead = 0;
  private floor = 0;
  private shakePixels = 0;

  constructor(readonly level: Size) {}

  follow(subject: Subject, view: Size, deltaMs: number): void {
    const { exact, level } = this;
    const { x, y } = subject;
    const last = this.last ?? { x: Number.POSITIVE_INFINITY, y };
    const cuts = Math.hypot(x - last.x, y - last.y) > MAX_FOLLOWED_MOVE;
    const lead = this.lead + (x - last.x) * LOOK_AHEAD_PER_PIXEL_RUN;
    this.lead = cuts ? 0 : Math.max(-LOOK_AHEAD, Math.min(LOOK_AHEAD, lead));
    if (subject.grounded || cuts) this.floor = y;
    const fallen = Math.max(0, Math.min(LOOK_DOWN, y - this.floor));
    const focus = Math.max(y + fallen, Math.min(this.floor, y + JUMP_ROOM));
    this.last = { x, y };
    this.width = view.width;
    this.height = view.height;

    const wantedX = confine(x + this.lead - view.width / 2, view.width, level.width);
    const wantedY = confine(focus - EYE_HEIGHT - view.height / 2, view.height, level.height);
    const moveX = (wantedX - exact.x) * (cuts ? 1 : easing(deltaMs, FOLLOW_MS.across));
    exact.x += moveX;
    exact.y += (wantedY - exact.y) * (cuts ? 1 : easing(deltaMs, FOLLOW_MS.vertical));

    // Rounded apart, a running hero and the view would shiver against each other by a pixel.
    const keepsPace = Math.abs(moveX - (x - last.x)) < Math.abs(moveX) / 2;
    const left = keepsPace ? Math.round(x) + Math.round(exact.x - x) : Math.round(exact.x);
    this.shakePixels *= 1 - easing(deltaMs, SHAKE_MS);
    const jolt = () => Math.round((Math.random() * 2 - 1) * this.shakePixels);
    this.left = confine(left + jolt(), view.width, level.width);
    this.top = confine(Math.round(exact.y) + jolt(), view.height, level.height);
  }

  shake(pixels: number): void {
    this.shakePixels = Math.max(this.shakePixels, pixels);
  }

  sees(x: number, y: number, margin: number): boolean {
    const [across, down] = [x - this.left, y - this.top];
    return (
      across > -margin &&
      across < this.width + margin &&
      down > -margin &&
      down < this.height + margin
    );
  }
}
