// The Cyclops passage: stop a moving marker inside a zone to dash to the next cover.
// The client draws these functions and the server judges by them.

export const PASSAGE_NAME = "The Cyclops passage";
/** The door that leads through the passage, the first time a character takes it. */
export const PASSAGE_DOOR = "level1:to-level2";
export const PASSAGE_COVERS = 5;
/** A miss never takes the last of a character's health. */
export const MISS_DAMAGE = 2;
/** Places on the bar run from 0 to this. */
export const BAR_LENGTH = 1000;

export const CUTSCENE_LINES: readonly string[] = [
  "The only way out of the Underworld runs through a cave.",
  "A Cyclops sleeps across it, and he sleeps lightly.",
  "Dash from boulder to boulder while his eye is shut.",
];

const ZONE_MIDDLES = [560, 720, 380, 640, 460];

/** `cover` is how many covers have been reached, from 0. */
export function zoneOf(cover: number): { from: number; to: number } {
  const middle = ZONE_MIDDLES[cover] ?? BAR_LENGTH / 2;
  const halfWidth = 170 - 22 * cover;
  return { from: middle - halfWidth, to: middle + halfWidth };
}

/** The marker sweeps to and fro from the left end. Fractions of a step are fine for drawing. */
export function markerAt(cover: number, stepsIntoRound: number): number {
  const travelled = (Math.max(0, stepsIntoRound) * (12 + cover)) % (2 * BAR_LENGTH);
  return BAR_LENGTH - Math.abs(BAR_LENGTH - travelled);
}

export function isInZone(cover: number, stepsIntoRound: number): boolean {
  const { from, to } = zoneOf(cover);
  const marker = markerAt(cover, stepsIntoRound);
  return marker >= from && marker <= to;
}
