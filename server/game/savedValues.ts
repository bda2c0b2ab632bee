// Saves hold seconds and tiles; the rules count steps and subpixels. Each way back is exact.
import { z } from "zod";
import { STEP_MS, stepsIn, TILE } from "../../shared/movement/units.ts";
import type { Note } from "../durable/sections/index.ts";

export const millisOf = (steps: number): number => Math.round(steps * STEP_MS);
export const secondsOf = (steps: number): number => millisOf(steps) / 1000;
export const tilesOf = (subpixels: number): number => subpixels / TILE;

/** A whole number that is clamped to its range, and is `missing` when absent or not a number. */
export const savedInt = (min: number, max: number, missing = 0) =>
  z.int().min(min).max(max).default(missing);

export const savedSecondsAsSteps = (maxSteps: number) =>
  z.number().min(0).max(secondsOf(maxSteps)).default(0).transform(stepsIn);

export const savedMillisAsSteps = (maxSteps: number) =>
  savedInt(0, millisOf(maxSteps)).transform((millis) => stepsIn(millis / 1000));

export const savedTilesAsSubpixels = z.number().transform((tiles) => Math.round(tiles * TILE));

export const savedId = z.string().max(120);
export const savedIds = z.array(savedId);

/** The ids that the content still has. The others are left out, with a note. */
export function knownIds(
  ids: readonly string[],
  exists: (id: string) => boolean,
  field: string,
  note: Note,
): Set<string> {
  const known = new Set<string>();
  for (const id of ids) {
    if (exists(id)) known.add(id);
    else note(`${field}: ${JSON.stringify(id)} is not in this game and was skipped`);
  }
  return known;
}

export function clampWithNote(value: number, max: number, field: string, note: Note): number {
  if (value > max) note(`${field} was ${value}, changed to ${max}`);
  return Math.min(value, max);
}
