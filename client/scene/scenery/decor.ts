import type { Level, Region } from "../../../shared/content/levels/level.ts";
import { Tile, tileAt } from "../../../shared/movement/grid.ts";
import { PIXEL, TILE_PIXELS } from "../../../shared/movement/units.ts";
import { Colour } from "../colours.ts";
import { Plane } from "../drawing/painter.ts";
import { between } from "../drawing/particles.ts";
import { every, type Moment, sway } from "../moment.ts";

const LIGHTS: Partial<Record<Level["decor"][number]["kind"], number>> = {
  torch: 0xff8a30,
  crystal: 0x4a8cf0,
};

/** Scenery takes the region's light, which sets it back from whatever can be fought or taken. */
const SHADE: Record<Region, number> = {
  underworld: 0xb08ca4,
  olympus: 0xf4f0f8,
  palace: 0xb0b0dc,
  labyrinth: 0x8cb0a4,
};

/** Daylight drowns a glow. */
export const glowStrengthIn = (region: Region): number => (region === "olympus" ? 0.25 : 1);

/** Joins a banner or a chain to the ceiling above it. */
function drawHanger(moment: Moment, kind: "banner" | "chain", x: number, top: number): void {
  const { level, camera, painter } = moment;
  let row = Math.floor(top / TILE_PIXELS);
  while (!(tileAt(level.grid, Math.floor(x / TILE_PIXELS), row) & (Tile.solid | Tile.platform)))
    row--;
  const underside = tileAt(level.grid, Math.floor(x / TILE_PIXELS), row) & Tile.solid ? 1 : 0.25;
  const ceiling = Math.max(camera.top, (row + underside) * TILE_PIXELS);
  if (ceiling >= top) return;
  for (const offset of kind === "banner" ? [-5, 4] : [0]) {
    painter.box(Plane.terrain, x + offset, ceiling, 1, top - ceiling + 1, Colour.slate);
  }
}

export function drawDecor(moment: Moment): void {
  const { level, camera, painter, atlas, particles, timeMs } = moment;
  for (const decor of level.decor) {
    const [x, y] = [decor.x / PIXEL, decor.y / PIXEL];
    if (!camera.sees(x, y, 80)) continue;
    const pose = atlas.pose(decor.kind, "idle", timeMs + x * 13);
    const light = LIGHTS[decor.kind];
    if (decor.kind === "banner" || decor.kind === "chain")
      drawHanger(moment, decor.kind, x, y - pose.stature);
    const image = painter.draw(Plane.props, pose, x, y);
    if (light === undefined) {
      image.setTint(SHADE[level.region]);
      continue;
    }
    const top = y - atlas.pose(decor.kind).stature + 5;
    const flicker = moment.reducedMotion ? 0 : sway(moment, 310, x) * sway(moment, 770, y);
    painter.glow("halo", x, top, light, (0.42 + flicker * 0.05) * glowStrengthIn(level.region));
    if (!every(moment, 700, x * 29)) continue;
    if (decor.kind === "torch") {
      particles.add("dot", x, top, Colour.flame, 700, { vx: between(-9, 9), vy: -26, fading: 0.5 });
    } else particles.add("twinkle", x + between(-6, 6), top + between(-4, 8), Colour.ice, 360);
  }
}
