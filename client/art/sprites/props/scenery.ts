import { outlined, type Picture, stack } from "../picture.ts";
import { sprite, still } from "../sprite.ts";

/** A prop that does not move: its layers under one outline. */
export function scenery(...layers: Picture[]) {
  return sprite({ idle: still(outlined(stack(...layers))) });
}
