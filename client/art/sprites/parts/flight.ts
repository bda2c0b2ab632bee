import { outlined, type Picture, shift } from "../picture.ts";
import { loop } from "../sprite.ts";

/** A pet's hovering and flying, from its pictures with wings up, level and down. */
export function flight(up: Picture, level: Picture, down: Picture) {
  const beat = [shift(up, 0, 1), level, shift(down, 0, -1), level].map((frame) => outlined(frame));
  return { idle: loop(8, beat), move: loop(13, beat) };
}
