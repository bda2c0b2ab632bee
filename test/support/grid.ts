import { Tile } from "../../shared/movement/grid.ts";
import { standingIn } from "../../shared/movement/units.ts";

const TILES = {
  "#": Tile.solid,
  "=": Tile.platform,
  H: Tile.ladder,
  T: Tile.ladder | Tile.platform,
  "^": Tile.hazard,
};

/** A bare grid from a picture, the place marked `@`, and a way to find other marks. */
export function gridOf(...rows) {
  const cells = rows.join("");
  const width = rows[0].length;
  const placeOf = (mark) =>
    standingIn(cells.indexOf(mark) % width, Math.floor(cells.indexOf(mark) / width));
  return {
    grid: { width, height: rows.length, tiles: Uint8Array.from(cells, (cell) => TILES[cell] ?? 0) },
    start: placeOf("@"),
    placeOf,
  };
}

export const playground = () =>
  gridOf(
    "                              ",
    "                              ",
    "        ===T==       ####     ",
    "           H                  ",
    "   ##      H     ===          ",
    "           H             ###  ",
    "       @   H        ^^        ",
    "##############################",
  );
