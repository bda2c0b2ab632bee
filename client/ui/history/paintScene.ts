import { findLevel } from "../../../shared/content/levels/index.ts";
import type { Region } from "../../../shared/content/levels/level.ts";
import { PIXEL, type Point, TILE_PIXELS } from "../../../shared/movement/units.ts";
import type { Scene } from "../../../shared/protocol/http.ts";
import { BACKDROPS } from "../../art/backdrops/index.ts";
import { LAYER_HEIGHT } from "../../art/backdrops/layer.ts";
import { terrainOf } from "../../art/terrain/terrain.ts";
import type { Brush } from "../kit/paint.ts";
import { canvasOf, drawSprite, type Pose } from "../kit/spriteCanvas.ts";

/** The last frame of the fall. */
const LYING: Pose = { animation: "dead", frame: -1 };

const skies = new Map<Region, HTMLCanvasElement[]>();

/** Fills the canvas with the part of the level where the first hero stood, as the game draws it. */
export function paintScene(brush: Brush, scene: Scene): void {
  const level = findLevel(scene.level, scene.labyrinth);
  if (!level) return;
  const { width, height } = brush.canvas;
  const { grid, region } = level;
  const focus = scene.heroes[0] ?? level.spawn;
  const [columns, rows] = [width / TILE_PIXELS, height / TILE_PIXELS];
  const firstTile = (at: number, before: number, most: number) =>
    Math.max(0, Math.min(most, Math.round(at / PIXEL / TILE_PIXELS - before)));
  const column = firstTile(focus.x, columns / 2, grid.width - columns);
  const row = firstTile(focus.y, rows - 1, grid.height - rows);

  const sky = skies.get(region) ?? BACKDROPS[region]().map(canvasOf);
  skies.set(region, sky);
  for (const layer of sky) brush.drawImage(layer, 0, (height - LAYER_HEIGHT) / 2);
  const paintSquare = terrainOf(grid, region);
  for (let across = 0; across < columns; across += rows) {
    brush.drawImage(canvasOf(paintSquare(column + across, row, rows)), across * TILE_PIXELS, 0);
  }

  const draw = (name: string, { x, y }: Point, pose?: Pose) => {
    const place = { x: x / PIXEL - column * TILE_PIXELS, y: y / PIXEL - row * TILE_PIXELS };
    drawSprite(brush, name, place, 0, pose);
  };
  for (const decor of level.decor) draw(decor.kind, decor);
  for (const door of level.doors) draw("door", door);
  for (const shrine of level.shrines) draw("shrine", shrine);
  for (const npc of level.npcs) draw(npc.kind, npc);
  for (const hero of scene.heroes.toReversed()) {
    draw("hero", hero, { variant: hero.colour, ...(hero.fallen && LYING) });
  }
}
