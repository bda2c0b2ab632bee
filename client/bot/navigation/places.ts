import { type Body, createBody, HERO_HALF_WIDTH, Mode } from "../../../shared/movement/body.ts";
import { type Grid, Tile, tileAt } from "../../../shared/movement/grid.ts";
import { stepBody } from "../../../shared/movement/stepBody.ts";
import { type Point, standingIn, tileOf } from "../../../shared/movement/units.ts";

/** A tile where a hero can rest: on a floor, or holding a ladder. */
export interface Place extends Point {
  index: number;
  column: number;
  row: number;
  hasFloor: boolean;
  /** Only a crouching hero fits. */
  low: boolean;
}

export class Places {
  readonly all: Place[] = [];
  private readonly byTile: (Place | undefined)[];

  constructor(readonly grid: Grid) {
    this.byTile = Array.from(grid.tiles, (tile, offset) => {
      const column = offset % grid.width;
      const row = Math.floor(offset / grid.width);
      const hasFloor = (tileAt(grid, column, row + 1) & (Tile.solid | Tile.platform)) !== 0;
      if (tile & (Tile.solid | Tile.hazard) || !(hasFloor || tile & Tile.ladder)) return undefined;
      const low = (tileAt(grid, column, row - 1) & Tile.solid) !== 0;
      const { x, y } = standingIn(column, row);
      const place = { x, y, index: this.all.length, column, row, hasFloor, low };
      this.all.push(place);
      return place;
    });
  }

  at(column: number, row: number): Place | undefined {
    const { width } = this.grid;
    return column < 0 || column >= width ? undefined : this.byTile[row * width + column];
  }

  /** Where a body rests. One that hangs over a ledge by its heels counts as on the ledge. */
  of(body: Body): Place | undefined {
    const row = tileOf(body.y - 1);
    if (body.mode === Mode.ladder) return this.at(tileOf(body.x), row);
    return body.mode === Mode.ground ? this.floorAround(body.x, row) : undefined;
  }

  /** The first place at or below a point. */
  under({ x, y }: Point): Place | undefined {
    const column = tileOf(x);
    for (let row = tileOf(y - 1); row < this.grid.height; row++) {
      const place = this.at(column, row) ?? this.floorAround(x, row);
      if (place || tileAt(this.grid, column, row) & Tile.solid) return place;
    }
    return undefined;
  }

  restingBody(place: Place): Body {
    const body = createBody(place);
    body.crouched = Number(place.low);
    body.mode = place.hasFloor ? Mode.ground : Mode.ladder;
    stepBody(body, 0, this.grid);
    return body;
  }

  private floorAround(x: number, row: number): Place | undefined {
    return (
      this.floorAt(x, row) ??
      this.floorAt(x - HERO_HALF_WIDTH, row) ??
      this.floorAt(x + HERO_HALF_WIDTH - 1, row)
    );
  }

  private floorAt(x: number, row: number): Place | undefined {
    const place = this.at(tileOf(x), row);
    return place?.hasFloor ? place : undefined;
  }
}
