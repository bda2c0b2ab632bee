import { Tile, tileAt } from "../../../shared/movement/grid.ts";
import { type Point, TILE_PIXELS } from "../../../shared/movement/units.ts";
import { Colour } from "../colours.ts";
import { Plane } from "../drawing/painter.ts";
import type { Moment } from "../moment.ts";

/** How long a struck figure is drawn white. */
export const FLASH_MS = 80;
const SHADOW_REACH_TILES = 5;

/** On the floor beneath a figure, where it shows the player where a jump will land. */
export function drawShadow(
  { level, painter, atlas }: Moment,
  { x, y }: Point,
  width: number,
): void {
  const [column, firstRow] = [Math.floor(x / TILE_PIXELS), Math.ceil((y - 1) / TILE_PIXELS)];
  for (let row = firstRow; row < firstRow + SHADOW_REACH_TILES; row++) {
    if (!(tileAt(level.grid, column, row) & (Tile.solid | Tile.platform))) continue;
    const nearness = 1 - (row * TILE_PIXELS - y) / (SHADOW_REACH_TILES * TILE_PIXELS);
    painter
      .draw(Plane.props, atlas.effect("shadow"), x, row * TILE_PIXELS + 1)
      .setTint(Colour.ink)
      .setScale((width / 16) * (0.5 + nearness / 2), 0.5)
      .setAlpha(0.4 * nearness);
    return;
  }
}

/** `share` is what is left, and `recentShare` what was left a moment ago. */
export function drawHealthBar(
  { painter }: Moment,
  x: number,
  y: number,
  colour: number,
  share: number,
  recentShare = share,
): void {
  const WIDTH = 18;
  const left = Math.round(x) - WIDTH / 2;
  painter.box(Plane.text, left - 1, y - 1, WIDTH + 2, 4, Colour.ink);
  painter.box(Plane.text, left, y, Math.ceil(WIDTH * recentShare), 2, Colour.white);
  painter.box(Plane.text, left, y, Math.ceil(WIDTH * share), 2, colour);
}
