// What every creature does between moves: rest, patrol, notice, chase and give up.

import { noWallBetween } from "../../../shared/movement/aim.ts";
import { isInArena } from "../../../shared/movement/arena.ts";
import { HERO_HEIGHT } from "../../../shared/movement/body.ts";
import { type Grid, moveAcross, moveUpOrDown, Tile } from "../../../shared/movement/grid.ts";
import { distanceBetween, TILE, tileOf } from "../../../shared/movement/units.ts";
import { isFoeOf } from "../life/health.ts";
import type { Character, Stage, World } from "../state.ts";
import { isFooting } from "../travel/terrain.ts";
import {
  begin,
  type Creature,
  Doing,
  extendTrail,
  isMidMove,
  TRAIL_INTERVAL_STEPS,
} from "./creature.ts";
import { chooseMove, stepMove, trackTarget } from "./creatureAttacks.ts";

const THINK_INTERVAL_STEPS = TRAIL_INTERVAL_STEPS;
const NOTICE_UP_AND_DOWN = 6 * TILE;
const GIVE_UP_DISTANCE = 16 * TILE;
const PATROL_RADIUS = TILE;
const PATROL_STEPS = 64;
const REST_STEPS = 110;
/** Low enough for a sword to reach from the ground. */
const HOVER_HEIGHT = 1.5 * TILE;
/** One that likes its distance backs away once the target is this much nearer. */
const CROWDED = 2.5 * TILE;

export function stepCreature(creature: Creature, stage: Stage, world: World): void {
  const thinks = world.playSteps % THINK_INTERVAL_STEPS === 0;
  if (thinks) extendTrail(creature);
  if (stage.frozenSteps > 0) return;
  if (creature.doingSteps > 0) creature.doingSteps--;

  if (creature.doing >= Doing.chase) stepFight(creature, thinks, stage, world);
  else if (thinks) idle(creature, stage);
  if (creature.vx !== 0 || creature.vy !== 0) advance(creature, stage.level.grid);
}

function stepFight(creature: Creature, thinks: boolean, stage: Stage, world: World): void {
  const { cooldownSteps } = creature;
  for (let move = 0; move < cooldownSteps.length; move++) {
    if ((cooldownSteps[move] as number) > 0) (cooldownSteps[move] as number)--;
  }

  if (creature.doing === Doing.chase) {
    if (thinks) chase(creature, stage, world);
  } else if (isMidMove(creature)) {
    if (thinks) trackTarget(creature, nearestHero(creature, stage));
    stepMove(creature, stage, world);
  } else if (creature.doingSteps === 0) begin(creature, Doing.chase, 0);
  else creature.vx = ((creature.vx * 3) / 4) | 0;
}

function nearestHero(creature: Creature, { heroes }: Stage): Character | undefined {
  let nearest: Character | undefined;
  let distance = creature.boss ? Infinity : GIVE_UP_DISTANCE;
  for (const hero of heroes) {
    if (!isFoeOf(creature, hero) || distanceBetween(creature, hero.body) >= distance) continue;
    nearest = hero;
    distance = distanceBetween(creature, hero.body);
  }
  return nearest;
}

const sees = ({ x, y, kind }: Creature, { body }: Character, grid: Grid) =>
  noWallBetween(grid, x, y - kind.height / 2, body.x, body.y - HERO_HEIGHT / 2);

const notices = (creature: Creature, hero: Character, grid: Grid) =>
  Math.abs(hero.body.x - creature.x) <= creature.kind.sight &&
  Math.abs(hero.body.y - creature.y) <= NOTICE_UP_AND_DOWN &&
  sees(creature, hero, grid);

function idle(creature: Creature, stage: Stage): void {
  const { kind, home } = creature;
  const hero = creature.npc ? undefined : nearestHero(creature, stage);
  if (hero && (creature.boss || notices(creature, hero, stage.level.grid))) {
    begin(creature, Doing.chase, 0);
    return;
  }
  if (creature.doingSteps > 0) return;
  const strayed = distanceBetween(creature, home) > PATROL_RADIUS;
  if (creature.doing === Doing.patrol) {
    // By its place, so that neighbours do not pace in step.
    begin(
      creature,
      Doing.rest,
      strayed && creature.vx !== 0 ? 20 : REST_STEPS + (tileOf(home.x) % 7) * 12,
    );
  } else if (kind.speed > 0 && (strayed || !(creature.boss || creature.npc))) {
    begin(creature, Doing.patrol, PATROL_STEPS);
    creature.facing = (strayed && Math.sign(home.x - creature.x)) || -creature.facing;
    creature.vx = creature.facing * (kind.speed >> 1);
    if (kind.gait === "fly") creature.vy = limit((home.y - creature.y) / PATROL_STEPS, kind.speed);
  }
}

const limit = (speed: number, max: number) => Math.max(-max, Math.min(max, speed)) | 0;

function chase(creature: Creature, stage: Stage, world: World): void {
  const { kind } = creature;
  const hero = nearestHero(creature, stage);
  const seen = hero !== undefined && sees(creature, hero, stage.level.grid);
  const forgives = creature.npc && hero && distanceBetween(creature, hero.body) > kind.sight;
  if (!hero || forgives || !(seen || creature.boss)) {
    begin(creature, Doing.rest, REST_STEPS);
    return;
  }
  const across = hero.body.x - creature.x;
  creature.facing = Math.sign(across) || creature.facing;
  if (chooseMove(creature, hero, seen, world)) return;

  const tooFarBy = Math.abs(across) - kind.standOff;
  if (kind.gait === "fly") {
    creature.vx = limit((creature.facing * tooFarBy) / 8, kind.speed);
    creature.vy = limit((hero.body.y - HOVER_HEIGHT - creature.y) / 8, kind.speed);
  } else if (tooFarBy > kind.halfWidth) creature.vx = (creature.facing * kind.speed) | 0;
  else creature.vx = tooFarBy < -CROWDED ? -creature.facing * kind.speed : 0;
}

/** A walker stops at a wall, an edge or a hazard, even when pushed, so it needs no gravity. */
function advance(creature: Creature, grid: Grid): void {
  const { halfWidth, height, gait } = creature.kind;
  if (gait === "fly") {
    moveAcross(grid, creature, halfWidth, height);
    if (creature.y + creature.vy > grid.height * TILE) creature.vy = 0;
    moveUpOrDown(grid, creature, halfWidth, height, Tile.solid);
    return;
  }
  const toes = creature.x + creature.vx + (creature.vx > 0 ? halfWidth - 1 : -halfWidth);
  const mayGo = !creature.boss || isInArena(grid, { x: toes, y: creature.y });
  if (mayGo && isFooting(grid, tileOf(toes), tileOf(creature.y - 1)))
    moveAcross(grid, creature, halfWidth, height);
  else creature.vx = 0;
}
