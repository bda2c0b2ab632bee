import type { Direction } from "./controls.ts";

// Up and down need more tilt, so that running with a loose thumb does not crouch.
const SIDEWAYS_TILT = 0.3;
const UPRIGHT_TILT = 0.6;

/** The directions that a stick holds, from its tilt between -1 and 1 on each axis. */
export function directionsOf(x: number, y: number): Record<Direction, boolean> {
  return {
    left: x < -SIDEWAYS_TILT,
    right: x > SIDEWAYS_TILT,
    up: y < -UPRIGHT_TILT,
    down: y > UPRIGHT_TILT,
  };
}

export const DIRECTIONS = ["up", "down", "left", "right"] as const;
