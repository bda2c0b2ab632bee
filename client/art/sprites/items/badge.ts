import { draw, outlined, type Picture, shift } from "../picture.ts";
import { icon, still } from "../sprite.ts";

/** Outlines rows of at most 14 by 14 letters and centres them in an icon. */
export function centred(rows: string): Picture {
  const picture = draw(0, 0, rows);
  const half = (axis: "x" | "y") => (Math.max(...picture.map((pixel) => pixel[axis])) + 1) >> 1;
  return outlined(shift(picture, -half("x"), -8 - half("y")));
}

/** An icon that does not move. */
export function badge(rows: string, variants?: readonly string[]) {
  return icon({ idle: still(centred(rows)) }, variants);
}
