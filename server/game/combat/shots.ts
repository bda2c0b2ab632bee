import { z } from "zod";
import { markBox, SHOT_KINDS, SHOTS } from "../../../shared/content/shots.ts";
import { boxAround } from "../../../shared/movement/aim.ts";
import { HERO_HALF_WIDTH, heightOf, isBodyIn } from "../../../shared/movement/body.ts";
import { Tile, tileAt } from "../../../shared/movement/grid.ts";
import { type Box, type Point, TILE, tileOf } from "../../../shared/movement/units.ts";
import { type Creature, type Load, overlaps, type Shot } from "../creatures/creature.ts";
import { canBeTargeted, isDodging, strikeHero } from "../life/health.ts";
import { savedId, savedInt } from "../savedValues.ts";
import type { Character, Stage, World } from "../state.ts";
import type { System } from "../system.ts";
import { isInside } from "../travel/terrain.ts";
import { canBeHurt, hurtCreature } from "./hurtCreature.ts";

const SHOT_PUSH = 20;
const WAVE_STEPS = 8;
const WAVE_SPEED = 24;

export function addShot(stage: Stage, load: Load, { x, y }: Point, vx: number, vy: number): Shot {
  const { kind, damage, by, hostile } = load;
  const facts = SHOTS[kind];
  const serial = ++stage.shotsFired;
  const remainingSteps = facts.lifeSteps;
  const shot = {
    kind,
    damage,
    by,
    hostile,
    facts,
    serial,
    remainingSteps,
    x,
    y,
    vx: vx | 0,
    vy: vy | 0,
  };
  stage.shots.push(shot);
  return shot;
}

export function fire(stage: Stage, load: Load, from: Point, radians: number): void {
  const { speed } = SHOTS[load.kind];
  addShot(
    stage,
    load,
    from,
    Math.round(Math.cos(radians) * speed),
    Math.round(Math.sin(radians) * speed),
  );
}

export function fireAt(stage: Stage, load: Load, from: Point, to: Point): void {
  fire(stage, load, from, Math.atan2(to.y - from.y, to.x - from.x));
}

/** Throws a shot in an arc that comes down on a point. */
export function lob(stage: Stage, load: Load, from: Point, to: Point): void {
  const { speed, gravity } = SHOTS[load.kind];
  const steps = Math.max(36, Math.abs(to.x - from.x) / speed);
  addShot(
    stage,
    load,
    from,
    (to.x - from.x) / steps,
    (to.y - from.y) / steps - (gravity * steps) / 2,
  );
}

function hitsHero(shot: Shot, stage: Stage, world: World): boolean {
  const { radius, petrifySteps } = shot.facts;
  for (const hero of stage.heroes) {
    const { body } = hero;
    if (Math.abs(body.x - shot.x) > HERO_HALF_WIDTH + radius || !canBeTargeted(hero)) continue;
    if (shot.y - radius > body.y || shot.y + radius < body.y - heightOf(body)) continue;
    if (isDodging(hero)) continue;
    const by = creatureById(stage, shot.by);
    strikeHero(
      hero,
      { damage: shot.damage, by, direction: Math.sign(shot.vx), petrifySteps },
      world,
    );
    return true;
  }
  return false;
}

function creatureById({ creatures }: Stage, id: string | null): Creature | undefined {
  for (const creature of creatures) if (creature.id === id && creature.health > 0) return creature;
  return undefined;
}

function steerTowards(shot: Shot, { x, y, kind }: Creature): void {
  const angle = Math.atan2(y - kind.height / 2 - shot.y, x - shot.x);
  shot.vx += ((Math.cos(angle) * shot.facts.speed - shot.vx) / 4) | 0;
  shot.vy += ((Math.sin(angle) * shot.facts.speed - shot.vy) / 4) | 0;
}

function hitsCreature(shot: Shot, owner: Character, world: World): boolean {
  const { stage } = owner;
  const { x, y } = shot;
  const { radius, flight } = shot.facts;
  const target = flight === "homing" && creatureById(stage, owner.petTargetId);
  if (target) steerTowards(shot, target);
  const box = boxAround(x, y, radius);
  for (const creature of stage.awake) {
    if (!overlaps(creature, box, owner.controls.viewLagSteps) || !canBeHurt(creature, owner, world))
      continue;
    const push = shot.kind === owner.activePet ? 0 : Math.sign(shot.vx) * SHOT_PUSH;
    hurtCreature(creature, shot.damage, push, owner, world);
    return true;
  }
  return false;
}

/** Returns whether the mark stays. */
function stepMark(shot: Shot, box: Box, stage: Stage, world: World): boolean {
  const { lifeSteps, petrifySteps } = shot.facts;
  if (--shot.remainingSteps <= 0) return false;
  if (shot.remainingSteps > lifeSteps) return true;
  for (const hero of stage.heroes) {
    if (!isBodyIn(box, hero.body)) continue;
    const direction = Math.sign(hero.body.x - shot.x) || -hero.body.facing;
    const by = creatureById(stage, shot.by);
    if (by) strikeHero(hero, { damage: shot.damage, by, direction, petrifySteps }, world);
  }
  return true;
}

/** Returns whether the shot flies on. */
function stepShot(shot: Shot, stage: Stage, world: World): boolean {
  if (shot.hostile && stage.frozenSteps > 0) return true;
  const { gravity, flight, passesWalls, mark } = shot.facts;
  if (mark) return stepMark(shot, markBox(shot, mark), stage, world);
  const { grid } = stage.level;
  shot.vy = Math.min(TILE - 1, shot.vy + gravity);
  shot.x += shot.vx;
  shot.y += shot.vy;
  if (flight === "wavy") shot.y += shot.remainingSteps & WAVE_STEPS ? WAVE_SPEED : -WAVE_SPEED;
  if (--shot.remainingSteps <= 0 || !isInside(grid, shot)) return false;
  if (!passesWalls && tileAt(grid, tileOf(shot.x), tileOf(shot.y)) & Tile.solid) return false;
  if (shot.hostile) return !hitsHero(shot, stage, world);
  // The shots of a player who has left or died vanish, so every kill has someone to credit.
  for (const hero of stage.heroes) {
    if (hero.id === shot.by) return hero.activity === "playing" && !hitsCreature(shot, hero, world);
  }
  return false;
}

const speed = savedInt(-2 * TILE, 2 * TILE);
const place = savedInt(-0xffff, 0x1ffff);

export const savedShot = z.object({
  kind: z.enum(SHOT_KINDS),
  by: savedId,
  hostile: z.boolean(),
  damage: savedInt(0, 999),
  /** x, y, vx and vy in subpixels, then the steps left. */
  flight: z.tuple([place, place, speed, speed, savedInt(1, 999, 1)]),
});
type SavedShot = z.output<typeof savedShot>;

export function captureShot({
  kind,
  by,
  hostile,
  damage,
  x,
  y,
  vx,
  vy,
  remainingSteps,
}: Shot): SavedShot {
  return { kind, by, hostile, damage, flight: [x, y, vx, vy, remainingSteps] };
}

export function restoreShot(stage: Stage, saved: SavedShot): void {
  const [x, y, vx, vy, remainingSteps] = saved.flight;
  addShot(stage, saved, { x, y }, vx, vy).remainingSteps = remainingSteps;
}

export const shots = {
  stepStage(stage, world) {
    const { shots: flying } = stage;
    if (flying.length === 0) return;
    let count = 0;
    for (const shot of flying) {
      if (stepShot(shot, stage, world)) flying[count++] = shot;
      else shot.remainingSteps = 0;
    }
    if (flying.length > count) flying.length = count;
  },
} satisfies System;
