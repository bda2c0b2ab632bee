import {
  DIFFICULTY_RULES,
  type DifficultyRules,
  dangerAt,
  scaled,
} from "../../../shared/content/difficulty.ts";
import type { CreatureKind, Move } from "../../../shared/content/enemies/creatureKind.ts";
import type { Difficulty, NpcKind } from "../../../shared/content/ids.ts";
import type { Spot } from "../../../shared/content/levels/level.ts";
import type { ShotFacts, ShotKind } from "../../../shared/content/shots.ts";
import { touches } from "../../../shared/movement/aim.ts";
import type { Mover } from "../../../shared/movement/grid.ts";
import type { Box, Point } from "../../../shared/movement/units.ts";

/** From `chase` on, a creature is in a fight. */
export const Doing = {
  rest: 0,
  patrol: 1,
  chase: 2,
  windup: 3,
  attack: 4,
  recover: 5,
  reel: 6,
} as const;

/** An enemy, or an NPC, which is a creature that fights only when it is struck. */
export interface Creature extends Mover {
  readonly id: string;
  readonly kind: CreatureKind;
  readonly npc: NpcKind | undefined;
  readonly boss: boolean;
  readonly home: Point;
  readonly maxHealth: number;
  health: number;
  phase: number;
  awake: boolean;
  facing: number;
  doing: number;
  /** Left of what it is doing. */
  doingSteps: number;
  /** An index into its kind's moves, like the cooldowns. */
  move: number;
  readonly cooldownSteps: number[];
  aimX: number;
  aimY: number;
  /** Its latest places, newest first, as x then y, for judging the hits of lagging players. */
  readonly trail: number[];
  /** The tortoise that it carries. */
  tortoiseId: string | undefined;
}

/** What a shot carries. */
export interface Load {
  readonly kind: ShotKind;
  readonly damage: number;
  /** A creature's id if it is hostile, and a member's if not. */
  readonly by: string;
  readonly hostile: boolean;
}

/** Placed by its middle. */
export interface Shot extends Load, Mover {
  readonly facts: ShotFacts;
  /** Counts the stage's shots, from 1. */
  readonly serial: number;
  /** Zero once it is spent. */
  remainingSteps: number;
}

export const TRAIL_INTERVAL_STEPS = 4;
const TRAIL_PLACES = 6;

/** Difficulty is applied here, to the table's numbers, and so never twice. It spares NPCs. */
export const rulesFor = (npc: NpcKind | undefined, difficulty: Difficulty): DifficultyRules =>
  DIFFICULTY_RULES[npc ? "NORMAL" : difficulty];

export function createCreature(
  spot: Spot,
  kind: CreatureKind,
  { npc, boss = false, rank = 1 }: { npc?: NpcKind; boss?: boolean; rank?: number },
  difficulty: Difficulty,
): Creature {
  const maxHealth = scaled(kind.health, rulesFor(npc, difficulty).health * dangerAt(rank).health);
  return {
    id: spot.id,
    kind,
    npc,
    boss,
    home: spot,
    maxHealth,
    health: maxHealth,
    phase: 0,
    awake: false,
    x: spot.x,
    y: spot.y,
    vx: 0,
    vy: 0,
    facing: -1,
    doing: Doing.rest,
    doingSteps: 0,
    move: 0,
    cooldownSteps: kind.moves.map(() => 0),
    aimX: 0,
    aimY: 0,
    trail: [],
    tortoiseId: undefined,
  };
}

export function begin(creature: Creature, doing: number, steps: number): void {
  creature.doing = doing;
  creature.doingSteps = steps;
  creature.vx = 0;
  creature.vy = 0;
}

/** Leaves it as it was made, but for its wounds and its place. */
export function calm(creature: Creature): void {
  begin(creature, Doing.rest, 0);
  creature.facing = -1;
  creature.move = 0;
  creature.aimX = 0;
  creature.aimY = 0;
  creature.cooldownSteps.fill(0);
  creature.trail.length = 0;
}

export function sendHome(creature: Creature): void {
  calm(creature);
  creature.x = creature.home.x;
  creature.y = creature.home.y;
}

/** A move that has begun is not broken off, or holding the attack button would win every fight. */
export const isMidMove = ({ doing }: Creature): boolean =>
  doing === Doing.windup || doing === Doing.attack;

/** Starts to wind up one of its kind's moves. */
export function windUp(creature: Creature, index: number, difficulty: Difficulty): void {
  const move = creature.kind.moves[index] as Move;
  const rules = rulesFor(creature.npc, difficulty);
  creature.move = index;
  creature.cooldownSteps[index] = scaled(move.cooldownSteps, rules.cooldown);
  begin(creature, Doing.windup, scaled(move.windupSteps, rules.windup));
}

export function extendTrail({ trail, x, y }: Creature): void {
  while (trail.length < 2 * TRAIL_PLACES) trail.push(x, y);
  for (let index = trail.length - 1; index >= 2; index--) trail[index] = trail[index - 2] as number;
  trail[0] = x;
  trail[1] = y;
}

/** Whether it overlaps a box now, or did on a screen that is `lagSteps` behind. */
export function overlaps(creature: Creature, box: Box, lagSteps: number): boolean {
  const { kind, trail } = creature;
  if (touches(box, creature.x, creature.y, kind)) return true;
  const index = 2 * Math.round(lagSteps / TRAIL_INTERVAL_STEPS);
  if (lagSteps === 0 || index >= trail.length) return false;
  return touches(box, trail[index] as number, trail[index + 1] as number, kind);
}
