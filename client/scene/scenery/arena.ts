import { ENEMIES } from "../../../shared/content/enemies/index.ts";
import { isInArena } from "../../../shared/movement/arena.ts";
import { Tile, tileAt } from "../../../shared/movement/grid.ts";
import { PIXEL, TILE, TILE_PIXELS, tileOf } from "../../../shared/movement/units.ts";
import { playSound } from "../../audio/index.ts";
import { Colour } from "../colours.ts";
import { Plane } from "../drawing/painter.ts";
import { caption, type Moment, shake, sway } from "../moment.ts";

const INTRODUCTION_MS = 4000;
const BAR_SPACING = 4;

/** The walls of a living boss's arena: faint until a hero is inside, and then bright. */
export class Arena {
  private wasPenned = false;
  private sealedAtMs = Number.NEGATIVE_INFINITY;

  draw(moment: Moment): void {
    const { level, stage, body, session, camera, timeMs } = moment;
    if (!level.grid.arena) return;
    const boss = [...stage.enemies.values()].find(({ boss, health }) => boss && health > 0);
    const isPenned = body.penned === 1;
    if (isPenned && boss && !this.wasPenned) {
      this.sealedAtMs = timeMs;
      playSound("thunder");
      shake(moment, 3);
    } else if (this.wasPenned && !boss) playSound("unseal");
    this.wasPenned = isPenned && !!boss;
    if (!boss) return;

    const isSealed =
      isPenned ||
      [...stage.heroes.values()].some((hero) => isInArena(level.grid, session.placeOf(hero)));
    drawWalls(moment, isSealed ? 0.75 + sway(moment, 900) * 0.15 : 0.22);
    const advice = ENEMIES.get(boss.kind)?.description;
    if (advice && isPenned && timeMs - this.sealedAtMs < INTRODUCTION_MS) {
      const at = { x: camera.left + camera.width / 2, y: camera.top + camera.height / 4 };
      // A sentence a line, so that it fits a phone. Each moves up above the one before.
      for (const line of advice.split(/(?<=\.) /).reverse()) caption(moment, line, at, Colour.gold);
    }
  }
}

function drawWalls({ level: { grid }, painter, camera }: Moment, opacity: number): void {
  if (!grid.arena) return;
  const { left, right, top, bottom } = grid.arena;
  const isOpen = (x: number, y: number) => !(tileAt(grid, tileOf(x), tileOf(y)) & Tile.solid);
  const bar = (x: number, y: number, width: number, height: number, share: number) => {
    if (!camera.sees(x, y, TILE_PIXELS)) return;
    painter.box(Plane.props, x, y, width, height, Colour.violet).setAlpha(opacity * share);
  };
  for (const [edge, outward] of [
    [left, -1],
    [right, 1],
  ] as const) {
    for (let y = top; y < bottom; y += TILE) {
      if (!isOpen(edge - 1, y) || !isOpen(edge, y)) continue;
      for (const index of [0, 1, 2]) {
        bar(
          edge / PIXEL - 1 + outward * index * BAR_SPACING,
          y / PIXEL,
          2,
          TILE_PIXELS,
          1 / (index + 1),
        );
      }
    }
  }
  for (let x = left; x < right; x += TILE) {
    for (const edge of [top, bottom]) {
      if (isOpen(x, edge - 1) && isOpen(x, edge))
        bar(x / PIXEL, edge / PIXEL - 1, TILE_PIXELS, 2, 1);
    }
  }
}
