import { TOUGHNESS_PER_ALLY } from "../../../shared/content/difficulty.ts";
import { GUARDED_DAMAGE_SHARE } from "../../../shared/content/enemies/bossKind.ts";
import { NPCS } from "../../../shared/content/npcs.ts";
import { distanceBetween, TILE } from "../../../shared/movement/units.ts";
import { begin, type Creature, Doing, isMidMove, windUp } from "../creatures/creature.ts";
import { isFoeOf } from "../life/health.ts";
import type { Character, World } from "../state.ts";
import { recordDeed } from "../system.ts";

const REEL_STEPS = 12;
/** A friend who is farther from an enemy than this is not fighting it. */
const ALLY_DISTANCE = 12 * TILE;

export function canBeHurt(creature: Creature, by: Character, world: World): boolean {
  const { health, npc, boss, kind, move } = creature;
  if (health === 0) return false;
  if (npc) return world.npcsCanBeHurt && !NPCS[npc].immortal;
  return !boss || (by.body.penned === 1 && !(isMidMove(creature) && kind.moves[move]?.isFury));
}

/** Blows shrink as friends join in, so that a saved health never changes scale. */
function damageTo(creature: Creature, damage: number, by: Character): number {
  const { boss, npc, doing } = creature;
  if (npc) return damage;
  const allies = by.stage.heroes.filter(
    (hero) =>
      hero !== by &&
      isFoeOf(creature, hero) &&
      (boss || distanceBetween(hero.body, creature) <= ALLY_DISTANCE),
  );
  const share = boss && doing !== Doing.recover ? GUARDED_DAMAGE_SHARE : 1;
  const toughness = 1 + allies.length * TOUGHNESS_PER_ALLY[boss ? "boss" : "other"];
  return Math.ceil((damage * share) / toughness);
}

/** The health at which its next phase begins, or zero in the last. */
const endOfPhase = ({ kind, phase, maxHealth }: Creature): number =>
  Math.round((maxHealth * (kind.phasesAtPercent[phase] ?? 0)) / 100);

export function killCreature(creature: Creature, by: Character, world: World): void {
  creature.health = 0;
  by.stage.sleepRevision++;
  by.petTargetId = null;
  for (const onKill of world.hooks.onKill) onKill(by, creature, world);
  if (!creature.npc) recordDeed(by, "enemiesKilled", 1, world);
}

/** `push` is the speed at which the blow throws it: to the right if positive. */
export function hurtCreature(
  creature: Creature,
  damage: number,
  push: number,
  by: Character,
  world: World,
) {
  if (!canBeHurt(creature, by, world)) return;
  const { kind } = creature;
  // No blow is strong enough to skip a boss's phase.
  const least = creature.boss ? Math.min(creature.health, endOfPhase(creature)) : 0;
  creature.health = Math.max(least, creature.health - damageTo(creature, damage, by));
  if (creature.health === 0) return killCreature(creature, by, world);
  if (!creature.awake) by.stage.sleepRevision++;
  by.petTargetId = creature.id;

  if (creature.health <= endOfPhase(creature)) {
    const phase = ++creature.phase;
    const fury = kind.moves.findIndex(({ isFury, fromPhase }) => isFury && fromPhase === phase);
    if (fury >= 0) return windUp(creature, fury, world.difficulty);
  }
  if (push !== 0 && !kind.heavy && !isMidMove(creature)) {
    const pause = creature.doing === Doing.recover ? creature.doingSteps : 0;
    begin(creature, Doing.reel, Math.max(REEL_STEPS, pause));
    creature.vx = push;
  } else if (creature.awake && creature.doing < Doing.chase) begin(creature, Doing.chase, 0);
}
