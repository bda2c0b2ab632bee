import { PERIOD } from "../noise.ts";
import { Pixels } from "../pixels.ts";

export const LAYER_HEIGHT = 320;

/**
 * One plane of a backdrop. It repeats sideways, so painting wraps around. A taller screen stretches
 * its first and last rows.
 */
export class Layer extends Pixels {
  constructor(
    /** How fast it passes, as a share of the camera's speed. */
    readonly parallax: number,
    readonly driftPixelsPerSecond = 0,
  ) {
    super(PERIOD, LAYER_HEIGHT);
  }

  override set(x: number, y: number, colour: number): void {
    super.set(x & (PERIOD - 1), y, colour);
  }
}
