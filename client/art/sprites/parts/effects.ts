import { draw, outlined, type Picture } from "../picture.ts";
import { oval } from "../shapes.ts";

export const glint: readonly Picture[] = [
  draw(-1, -1, ".Y. YWY .Y."),
  draw(-3, -3, "...Y... ...W... ..YWY.. YWWWWWY ..YWY.. ...W... ...Y..."),
].map((star) => outlined(star, "e"));

/** The crescent that a blade leaves as it comes down from overhead, around (0, 0). */
export function slash(radius: number): Picture {
  return oval("WWW", -radius, -radius, 2 * radius, 2 * radius).filter(
    ({ x, y }) => y < 1 && x > -radius / 2 && Math.hypot(x + radius / 3, y - 1) > radius + 1,
  );
}

/** Four frames of fire standing on (0, 0). */
export const flames: readonly Picture[] = [
  `...e.... ...ee... ..eee... ..eEee.. .eeEEe.e .eEEEEe. eeEFFEee eEFFFFEe eEFWWFEe .eEFFEe.`,
  `.....e.. ........ ....ee.. ...eee.. e.eeEee. .eeEEEe. .eEEFEee eEEFFFEe eEFWWFEe .eEFFEe.`,
  `........ ....e... ....ee.. .e.eEe.. ..eeEEe. .eeEEEe. eeEFFEEe eEFFFFEe eEFWWFEe .eEFFEe.`,
  `..e..... ......e. ..ee.... ..eee... .eeEee.. .eEEEee. eeEFEEe. eEFFFEEe eEFWWFEe .eEFFEe.`,
].map((rows) => draw(-4, -10, rows));
