// Where a boss lays its marks. Once laid, a mark is a shot that stands still.
import { DIFFICULTY_RULES, scaled } from "../../../shared/content/difficulty.ts";
import { offsetsOf } from "../../../shared/content/enemies/blows.ts";
import type { Move } from "../../../shared/content/enemies/creatureKind.ts";
import { markBox, SHOTS } from "../../../shared/content/shots.ts";
import { isInArena } from "../../../shared/movement/arena.ts";
import { isBodyIn, Mode } from "../../../shared/movement/body.ts";
import { type Box, distanceBetween, type Point } from "../../../shared/movement/units.ts";
import { addShot } from "../combat/shots.ts";
import { isFoeOf } from "../life/health.ts";
import type { Stage, World } from "../state.ts";
import { floorUnder } from "../travel/terrain.ts";
import type { Creature, Load } from "./creature.ts";

/** Returns what it covers, or nothing if the place is outside the arena. */
function lay(at: Point, load: Load, stage: Stage, world: World): Box[] {
  const { mark } = SHOTS[load.kind];
  if (!mark || !isInArena(stage.level.grid, at)) return [];
  const warningSteps = scaled(mark.warningSteps, DIFFICULTY_RULES[world.difficulty].windup);
  addShot(stage, load, at, 0, 0).remainingSteps += warningSteps;
  return [markBox(at, mark)];
}

/** The nearest hero gets the whole spread, and the others one each, so that its gaps stay open. */
export function markHeroes(boss: Creature, move: Move, load: Load, stage: Stage, world: World) {
  const bodies = stage.heroes
    .filter((hero) => isFoeOf(boss, hero))
    .map(({ body }) => body)
    .sort((a, b) => distanceBetween(boss, a) - distanceBetween(boss, b));
  const covered: Box[] = [];
  for (const body of bodies) {
    if (covered.some((box) => isBodyIn(box, body))) continue;
    const { y } =
      (body.mode !== Mode.ladder &&
        body.mode !== Mode.ground &&
        floorUnder(stage.level.grid, body)) ||
      body;
    for (const offset of body === bodies[0] ? offsetsOf(move) : [0]) {
      covered.push(...lay({ x: body.x + offset * move.spacing, y }, load, stage, world));
    }
  }
}

export function markMarch(
  { x, y }: Creature,
  distance: number,
  load: Load,
  stage: Stage,
  world: World,
) {
  for (const side of [-1, 1]) lay({ x: x + side * distance, y }, load, stage, world);
}
