import { draw, type Picture, stack } from "../picture.ts";

/** Repeats one row of letters downwards. */
export function courses(left: number, top: number, row: string, count: number): Picture {
  return draw(left, top, `${row} `.repeat(count));
}

/** A band of Greek key, five pixels to a turn, in two inks. */
export function meander(left: number, top: number, turns: number, line: string, ground: string) {
  const rows = ["####-", "#--#-", "#-##-", "#----", "#####"].map((row) => row.repeat(turns));
  return draw(left, top, rows.join(" ").replaceAll("#", line).replaceAll("-", ground));
}

/** A slim fluted pillar in inks 1 to 3, seven pixels wide at its capital and base. */
export function pilaster(left: number, height: number): Picture {
  return stack(
    courses(left + 1, -height, "12123", height),
    draw(left, -height, "1111112 2222233 .33333."),
    draw(left, -3, ".11112. 1111112 2222233"),
  );
}
