import {
  DIFFICULTY_RULES,
  type DifficultyRules,
  scaled,
} from "../../../shared/content/difficulty.ts";
import type { CreatureKind } from "../../../shared/content/enemies/creatureKind.ts";
import type { NpcKind } from "../../../shared/content/ids.ts";
import type { Spot } from "../../../shared/content/levels/level.ts";
import type { Mover } from "../../../shared/movement/grid.ts";
import type { Point } from "../../../shared/movement/units.ts";
import type { World } from "../state.ts";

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

export const TRAIL_INTERVAL_STEPS = 4;
const TRAIL_PLACES = 6;

/** Difficulty is applied here, to the table's numbers, and so never twice. It spares NPCs. */
export const rulesFor = (npc: NpcKind | undefined, world: World): DifficultyRules =>
  DIFFICULTY_RULES[npc ? "NORMAL" : world.difficulty];

export function createCreature(
  spot: Spot,
  kind: CreatureKind,
  { npc, boss = false, health = kind.health }: { npc?: NpcKind; boss?: boolean; health?: number },
  world: World,
): Creature {
  const maxHealth = scaled(health, rulesFor(npc, world).health);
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

export function extendTrail({ trail, x, y }: Creature): void {
  while (trail.length < 2 * TRAIL_PLACES) trail.push(x, y);
  for (let index = trail.length - 1; index >= 2; index--) trail[index] = trail[index - 2] as number;
  trail[0] = x;
  trail[1] = y;
}

export const middleOf = ({ x, y, kind }: Creature): Point => ({ x, y: y - kind.height / 2 });

/** Whether it overlaps a box now, or did on a screen that is `lagSteps` behind. */
export function overlaps(creature: Creature, box: Box, lagSteps: number): boolean {
  const { kind, trail } = creature;
  if (boxTouches(box, creature.x, creature.y, kind.halfWidth, kind.height)) return true;
  const index = 2 * Math.round(lagSteps / TRAIL_INTERVAL_STEPS);
  if (lagSteps === 0 || index >= trail.length) return false;
  return boxTouches(
    box,
    trail[index] as number,
    trail[index + 1] as number,
    kind.halfWidth,
    kind.height,
  );
}

export interface Box {
  left: number;
  right: number;
  top: number;
  bottom: number;
}

const boxTouches = (box: Box, x: number, y: number, halfWidth: number, height: number) =>
  x + halfWidth >= box.left &&
  x - halfWidth <= box.right &&
  y >= box.top &&
  y - height <= box.bottom;
