// A creature's attacks, from choosing one to the pause after it.
import { dangerAt, scaled } from "../../../shared/content/difficulty.ts";
import {
  mouthOf,
  offsetsOf,
  rushBox,
  stepsBetweenVolleys,
  straightShotsOf,
} from "../../../shared/content/enemies/blows.ts";
import type { Move } from "../../../shared/content/enemies/creatureKind.ts";
import { isInArena } from "../../../shared/movement/arena.ts";
import { isBodyIn } from "../../../shared/movement/body.ts";
import { Tile, tilesIn } from "../../../shared/movement/grid.ts";
import { distanceBetween, PIXEL, TILE } from "../../../shared/movement/units.ts";
import { fire, lob } from "../combat/shots.ts";
import { strikeHero } from "../life/health.ts";
import type { Character, Stage, World } from "../state.ts";
import { floorUnder } from "../travel/terrain.ts";
import { begin, type Creature, Doing, rulesFor, windUp } from "./creature.ts";
import { markHeroes, markMarch } from "./marks.ts";

/** The aim stops following this long before the move, which is the time to dodge. */
const AIM_LOCK_STEPS = 14;
const SKY_HEIGHT = 8 * TILE;
const BLINK_DISTANCE = 3 * TILE;

const moveOf = ({ kind, move }: Creature) => kind.moves[move] as Move;

function suits(move: Move, creature: Creature, { body }: Character, seen: boolean): boolean {
  const distance = distanceBetween(creature, body);
  if (move.isFury || creature.phase < move.fromPhase) return false;
  if (distance < move.minRange || distance > move.range) return false;
  if (move.type === "blink" || move.pattern === "sky" || move.pattern === "under") return true;
  const hugsGround =
    move.pattern === "around" ||
    move.pattern === "march" ||
    (move.type === "rush" && creature.kind.gait === "walk");
  const above = creature.y - body.y;
  return seen && (!hugsGround || (above > -TILE && above < creature.kind.height + TILE));
}

/** Starts winding up the first move that is ready and in range. Returns whether there was one. */
export function chooseMove(creature: Creature, hero: Character, seen: boolean, world: World) {
  const { moves } = creature.kind;
  for (let index = 0; index < moves.length; index++) {
    const move = moves[index] as Move;
    if (creature.cooldownSteps[index] !== 0 || !suits(move, creature, hero, seen)) continue;
    windUp(creature, index, world.difficulty);
    creature.aimX = hero.body.x;
    creature.aimY = hero.body.y;
    return true;
  }
  return false;
}

/** A boss keeps the aim that it began with, because that is marked for everyone to see. */
export function trackTarget(creature: Creature, hero: Character | undefined): void {
  if (!hero || creature.boss) return;
  if (creature.doing !== Doing.windup || creature.doingSteps < AIM_LOCK_STEPS) return;
  creature.aimX = hero.body.x;
  creature.aimY = hero.body.y;
  // A walker's rush goes the way it faced when it began, so it can be jumped over.
  if (moveOf(creature).type === "rush" && creature.kind.gait === "walk") return;
  creature.facing = Math.sign(hero.body.x - creature.x) || creature.facing;
}

export function stepMove(creature: Creature, stage: Stage, world: World): void {
  const move = moveOf(creature);
  if (creature.doingSteps === 0) {
    if (creature.doing === Doing.attack) {
      begin(creature, Doing.recover, move.recoverSteps);
      return;
    }
    begin(creature, Doing.attack, move.activeSteps);
    if (move.type === "rush") startRush(creature, move);
    else if (move.type === "blink") blinkToAim(creature, stage);
  }
  if (creature.doing !== Doing.attack) return;

  const danger = dangerAt(creature.npc ? 1 : stage.level.rank).damage;
  const damage = scaled(move.damage, rulesFor(creature.npc, world.difficulty).damage * danger);
  if (move.type === "rush") hitHeroesInFront(creature, move, damage, stage, world);
  else if (move.type === "shoot") {
    const volley = (move.activeSteps - creature.doingSteps) / stepsBetweenVolleys(move);
    if (Number.isInteger(volley)) fireVolley(creature, volley, damage, stage, world);
  }
}

function startRush(creature: Creature, { speed }: Move): void {
  if (creature.kind.gait === "walk") {
    creature.vx = (creature.facing * speed) | 0;
    return;
  }
  const angle = Math.atan2(creature.aimY - 4 * PIXEL - creature.y, creature.aimX - creature.x);
  creature.vx = (Math.cos(angle) * speed) | 0;
  creature.vy = (Math.sin(angle) * speed) | 0;
}

function hitHeroesInFront(
  creature: Creature,
  move: Move,
  damage: number,
  stage: Stage,
  world: World,
) {
  const { kind, facing } = creature;
  const box = rushBox(kind, move, creature, facing);
  for (const hero of stage.heroes) {
    if (!isBodyIn(box, hero.body)) continue;
    strikeHero(hero, { damage, by: creature, direction: facing, petrifySteps: 0 }, world);
  }
}

/** Behind the target if there is room, or else in front. */
function blinkToAim(creature: Creature, { level: { grid } }: Stage): void {
  const { halfWidth, height } = creature.kind;
  for (const side of [creature.facing, -creature.facing]) {
    const to = floorUnder(grid, { x: creature.aimX + side * BLINK_DISTANCE, y: creature.aimY });
    // It keeps to the floor of its own arena.
    if (to?.y !== creature.home.y || (creature.boss && !isInArena(grid, to))) continue;
    if (tilesIn(grid, to.x, to.y, halfWidth, height) & Tile.solid) continue;
    creature.x = to.x;
    creature.y = to.y;
    creature.facing = -side;
    return;
  }
}

function fireVolley(
  creature: Creature,
  volley: number,
  damage: number,
  stage: Stage,
  world: World,
) {
  const move = moveOf(creature);
  const { kind, aimX, aimY } = creature;
  const load = { kind: move.shot, damage, by: creature.id, hostile: true };
  if (move.pattern === "under") markHeroes(creature, move, load, stage, world);
  else if (move.pattern === "march")
    markMarch(creature, (volley + 1) * move.spacing, load, stage, world);
  else if (move.pattern === "lobbed" || move.pattern === "sky") {
    for (const offset of offsetsOf(move)) {
      const x = aimX + offset * move.spacing;
      if (move.pattern === "lobbed") lob(stage, load, mouthOf(kind, creature), { x, y: aimY });
      else fire(stage, load, { x, y: Math.max(TILE, aimY - SKY_HEIGHT) }, Math.PI / 2);
    }
  } else {
    for (const { from, radians } of straightShotsOf(kind, move, creature, { x: aimX, y: aimY })) {
      fire(stage, load, from, radians);
    }
  }
}
