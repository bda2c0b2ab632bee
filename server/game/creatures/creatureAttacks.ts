// A creature's attacks, from choosing one to the pause after it.
import { scaled } from "../../../shared/content/difficulty.ts";
import type { Move } from "../../../shared/content/enemies/creatureKind.ts";
import { HERO_HALF_WIDTH, heightOf } from "../../../shared/movement/body.ts";
import { Tile, tilesIn } from "../../../shared/movement/grid.ts";
import { distanceBetween, PIXEL, TILE } from "../../../shared/movement/units.ts";
import { fire, fireAt, lob } from "../combat/shots.ts";
import { strikeHero } from "../life/health.ts";
import type { Character, Stage, World } from "../state.ts";
import { floorUnder } from "../travel/terrain.ts";
import { begin, type Creature, Doing, rulesFor } from "./creature.ts";

/** The aim stops following this long before the move, which is the time to dodge. */
const AIM_LOCK_STEPS = 14;
/** Above a crouching hero, so that a level shot can be ducked. */
const AIM_HEIGHT = 17 * PIXEL;
const FAN_RADIANS = 0.3;
const VOLLEY_SPACING = 3 * TILE;
const SKY_HEIGHT = 8 * TILE;
const BLINK_DISTANCE = 3 * TILE;

const moveOf = ({ kind, move }: Creature) => kind.moves[move] as Move;

function suits(move: Move, creature: Creature, { body }: Character, seen: boolean): boolean {
  const distance = distanceBetween(creature, body);
  if (creature.phase < move.fromPhase || distance < move.minRange || distance > move.range)
    return false;
  if (move.type === "blink" || move.pattern === "sky") return true;
  const hugsGround =
    move.pattern === "around" || (move.type === "rush" && creature.kind.gait === "walk");
  const above = creature.y - body.y;
  return seen && (!hugsGround || (above > -TILE && above < creature.kind.height + TILE));
}

/** Starts winding up the first move that is ready and in range. Returns whether there was one. */
export function chooseMove(creature: Creature, hero: Character, seen: boolean, world: World) {
  const { moves } = creature.kind;
  for (let index = 0; index < moves.length; index++) {
    const move = moves[index] as Move;
    if (creature.cooldownSteps[index] !== 0 || !suits(move, creature, hero, seen)) continue;
    const rules = rulesFor(creature.npc, world.difficulty);
    creature.move = index;
    creature.cooldownSteps[index] = scaled(move.cooldownSteps, rules.cooldown);
    begin(creature, Doing.windup, scaled(move.windupSteps, rules.windup));
    trackTarget(creature, hero);
    return true;
  }
  return false;
}

export function trackTarget(creature: Creature, hero: Character | undefined): void {
  if (!hero || creature.doing !== Doing.windup || creature.doingSteps < AIM_LOCK_STEPS) return;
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

  const damage = scaled(move.damage, rulesFor(creature.npc, world.difficulty).damage);
  const stepsDone = move.activeSteps - creature.doingSteps;
  if (move.type === "rush") hitHeroesInFront(creature, move, damage, stage, world);
  else if (move.type === "shoot" && stepsDone % Math.ceil(move.activeSteps / move.volleys) === 0) {
    fireVolley(creature, move, damage, stage);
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
  const width = kind.halfWidth + HERO_HALF_WIDTH;
  for (const hero of stage.heroes) {
    const { body } = hero;
    const ahead = (body.x - creature.x) * facing;
    if (ahead < -kind.halfWidth || ahead > width + move.reach) continue;
    if (body.y <= creature.y - kind.height || body.y - heightOf(body) >= creature.y) continue;
    strikeHero(hero, { damage, by: creature, direction: facing, petrifySteps: 0 }, world);
  }
}

/** Behind the target if there is room, or else in front. */
function blinkToAim(creature: Creature, { level: { grid } }: Stage): void {
  const { halfWidth, height } = creature.kind;
  for (const side of [creature.facing, -creature.facing]) {
    const to = floorUnder(grid, { x: creature.aimX + side * BLINK_DISTANCE, y: creature.aimY });
    // It keeps to the floor of its own arena.
    if (to?.y !== creature.home.y || tilesIn(grid, to.x, to.y, halfWidth, height) & Tile.solid)
      continue;
    creature.x = to.x;
    creature.y = to.y;
    creature.facing = -side;
    return;
  }
}

function fireVolley(creature: Creature, move: Move, damage: number, stage: Stage): void {
  const { x, y, aimX, aimY } = creature;
  const load = { kind: move.shot, damage, by: creature.id, hostile: true };
  const mouth = { x, y: y - ((creature.kind.height * 3) >> 2) };
  if (move.pattern === "around") {
    for (const angle of [0, Math.PI]) fire(stage, load, { x, y: y - 7 * PIXEL }, angle);
    return;
  }
  for (let index = 0; index < move.count; index++) {
    const offset = index - (move.count - 1) / 2;
    const spreadX = aimX + offset * VOLLEY_SPACING;
    if (move.pattern === "lobbed") lob(stage, load, mouth, { x: spreadX, y: aimY });
    else if (move.pattern === "aimed") {
      fireAt(stage, load, mouth, { x: aimX, y: aimY - AIM_HEIGHT }, offset * FAN_RADIANS);
    } else fire(stage, load, { x: spreadX, y: Math.max(TILE, aimY - SKY_HEIGHT) }, Math.PI / 2);
  }
}
