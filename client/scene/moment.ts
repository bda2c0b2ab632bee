import type { Level } from "../../shared/content/levels/level.ts";
import type { Body } from "../../shared/movement/body.ts";
import type { Point } from "../../shared/movement/units.ts";
import type { GameState } from "../../shared/protocol/state/game.ts";
import type { SheetState } from "../../shared/protocol/state/sheet.ts";
import type { StageState } from "../../shared/protocol/state/stage.ts";
import { playSound, type SoundName } from "../audio/index.ts";
import type { Camera } from "./camera.ts";
import type { Atlas } from "./drawing/atlas.ts";
import { type Painter, Plane } from "./drawing/painter.ts";
import { between, type Particles } from "./drawing/particles.ts";
import type { Captions } from "./guides/captions.ts";
import type { Watched } from "./options.ts";

/** All that is needed to draw one frame. Places are in game pixels, not the rules' subpixels. */
export interface Moment {
  session: Watched;
  state: GameState;
  level: Level;
  stage: StageState;
  sheet: SheetState;
  body: Body;
  /** The player's own feet. */
  hero: Point;
  buttons: number;
  /** The scene's own time, which stands still while the game is paused. */
  timeMs: number;
  deltaMs: number;
  reducedMotion: boolean;
  camera: Camera;
  painter: Painter;
  atlas: Atlas;
  particles: Particles;
  captions: Captions;
}

/** True once in each interval. `offsetMs` keeps neighbours from acting in step. */
export const every = ({ timeMs, deltaMs }: Moment, intervalMs: number, offsetMs = 0): boolean =>
  (timeMs + offsetMs) % intervalMs < deltaMs;

/** Swings between -1 and 1. */
export const sway = ({ timeMs }: Moment, periodMs: number, phase = 0): number =>
  Math.sin((timeMs / periodMs) * 2 * Math.PI + phase);

export function shake({ camera, reducedMotion }: Moment, pixels: number): void {
  if (!reducedMotion) camera.shake(pixels);
}

/** Plays a sound from a place in the level: quieter with distance, and to its side. */
export function soundAt({ hero }: Moment, name: SoundName, { x, y }: Point, loudness = 1): void {
  const nearness = 1 - Math.hypot(x - hero.x, y - hero.y) / 360;
  if (nearness > 0) playSound(name, loudness * nearness, (x - hero.x) / 480);
}

/** Writes a line that stays on the screen, and moves up rather than cover another. */
export function caption(moment: Moment, text: string, at: Point, colour: number): void {
  const { camera, painter, captions } = moment;
  const half = painter.labels.of(text).anchor.x + 1;
  const x = Math.max(camera.left + half, Math.min(camera.left + camera.width - half, at.x));
  painter.text(text, x, captions.place(x, at.y, 2 * half), colour);
}

export const ANNOUNCE_MS = 850;

/** A number or word that leaps up and fades. */
export function announce(moment: Moment, text: string, x: number, y: number, colour: number): void {
  const motion = { plane: Plane.text, vx: between(-22, 22), vy: -85, drag: 4.5, fading: 0.25 };
  moment.particles.add(moment.painter.labels.of(text), x, y, colour, ANNOUNCE_MS, motion);
}
