import type { Level } from "../../../shared/content/levels/level.ts";
import { Tile, tileAt } from "../../../shared/movement/grid.ts";
import { TILE_PIXELS } from "../../../shared/movement/units.ts";
import { HAZARD_GLOWS, hazardLookAt } from "../../art/terrain/hazards.ts";
import { TERRAIN_STYLES } from "../../art/terrain/styles.ts";
import { terrainOf } from "../../art/terrain/terrain.ts";
import { Colour } from "../colours.ts";
import { Plane } from "../drawing/painter.ts";
import { between } from "../drawing/particles.ts";
import type { Stamp, TextureSet } from "../drawing/textures.ts";
import { every, type Moment, sway } from "../moment.ts";

const CHUNK_TILES = 6;
const CHUNK = CHUNK_TILES * TILE_PIXELS;
const HAZARD_CYCLE_MS = 800;

/** A level's tiles, baked into square chunks as the camera nears them, and its hazards. */
export class Ground {
  private readonly paint;
  private readonly chunks = new Map<number, Stamp>();
  private readonly hazards;

  constructor(
    private readonly level: Level,
    private readonly textures: TextureSet,
  ) {
    const { grid, region } = level;
    this.paint = terrainOf(grid, region);
    this.hazards = [...grid.tiles.keys()].flatMap((index) => {
      const [column, row] = [index % grid.width, Math.floor(index / grid.width)];
      if (!(tileAt(grid, column, row) & Tile.hazard)) return [];
      const look = hazardLookAt(grid, region, column, row);
      return { x: (column + 0.5) * TILE_PIXELS, y: (row + 0.5) * TILE_PIXELS, look };
    });
  }

  draw(moment: Moment): void {
    this.drawChunks(moment);
    this.drawHazards(moment);
    this.drawSurround(moment);
  }

  private drawChunks({ camera, painter }: Moment): void {
    const span = (start: number, length: number, limit: number) =>
      [
        Math.max(0, Math.floor(start / CHUNK) - 1),
        Math.min(Math.ceil(limit / CHUNK), Math.ceil((start + length) / CHUNK) + 1),
      ] as const;
    const [firstColumn, endColumn] = span(camera.left, camera.width, camera.level.width);
    const [firstRow, endRow] = span(camera.top, camera.height, camera.level.height);
    // One chunk a frame is baked just off screen, so that scrolling rarely has to wait for any.
    let bakesAhead = 1;
    for (let row = firstRow; row < endRow; row++) {
      for (let column = firstColumn; column < endColumn; column++) {
        const key = row * this.level.grid.width + column;
        const seen = camera.sees((column + 0.5) * CHUNK, (row + 0.5) * CHUNK, CHUNK / 2);
        if (!this.chunks.has(key) && (seen || bakesAhead-- > 0)) {
          const pixels = this.paint(column * CHUNK_TILES, row * CHUNK_TILES, CHUNK_TILES);
          this.chunks.set(key, this.textures.stampOf(pixels));
        }
        const chunk = this.chunks.get(key);
        if (seen && chunk) painter.draw(Plane.terrain, chunk, column * CHUNK, row * CHUNK);
      }
    }
  }

  private drawHazards(moment: Moment): void {
    const { camera, painter, atlas, particles, timeMs } = moment;
    for (const { x, y, look } of this.hazards) {
      if (!camera.sees(x, y, 56)) continue;
      painter.draw(Plane.props, atlas.effect(look, timeMs / HAZARD_CYCLE_MS), x, y);
      const glow = HAZARD_GLOWS[look];
      if (glow === undefined) continue;
      painter.glow("halo", x, y - 4, glow, 0.17 + sway(moment, 1900, x) * 0.03);
      if (every(moment, 900, x * 37)) {
        const motion = { vx: between(-8, 8), vy: between(-46, -20), fading: 0.6 };
        const colour = look === "charged" ? Colour.ice : Colour.flame;
        particles.add("dot", x + between(-8, 8), y - 4, colour, 900, motion);
      }
    }
  }

  /** Darkness around a level that is smaller than the screen. */
  private drawSurround({ camera, painter }: Moment): void {
    const { left, top, width, height, level } = camera;
    const dark = TERRAIN_STYLES[this.level.region].rock[0];
    if (width > level.width) {
      for (const x of [left, level.width])
        painter.box(Plane.terrain, x, top, x < 0 ? -x : width, height, dark);
    }
    if (height > level.height) {
      for (const y of [top, level.height])
        painter.box(Plane.terrain, left, y, width, y < 0 ? -y : height, dark);
    }
  }
}
