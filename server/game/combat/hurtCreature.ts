import { NPCS } from "../../../shared/content/npcs.ts";
import { begin, type Creature, Doing } from "../creatures/creature.ts";
import { canBeTargeted } from "../life/health.ts";
import type { Character, World } from "../state.ts";
import { recordDeed } from "../system.ts";

const REEL_STEPS = 12;
/** Each hero beyond the first makes a boss this much tougher. Its saved health never changes scale. */
const BOSS_TOUGHNESS_PER_ALLY = 0.5;

export const canBeHurt = ({ health, npc }: Creature, world: World): boolean =>
  health > 0 && (!npc || (world.npcsCanBeHurt && !NPCS[npc].immortal));

function againstBoss(damage: number, { stage }: Character): number {
  const allies = stage.heroes.filter(canBeTargeted).length - 1;
  return Math.ceil(damage / (1 + Math.max(0, allies) * BOSS_TOUGHNESS_PER_ALLY));
}

/** `push` is the speed at which the blow throws it: to the right if positive. */
export function hurtCreature(
  creature: Creature,
  damage: number,
  push: number,
  by: Character,
  world: World,
) {
  if (!canBeHurt(creature, world)) return;
  const { kind } = creature;
  creature.health = Math.max(
    0,
    creature.health - (creature.boss ? againstBoss(damage, by) : damage),
  );
  if (!creature.awake) by.stage.sleepRevision++;
  by.petTargetId = creature.health > 0 ? creature.id : null;
  if (creature.health === 0) {
    for (const onKill of world.hooks.onKill) onKill(by, creature, world);
    if (!creature.npc) recordDeed(by, "enemiesKilled", 1, world);
    return;
  }

  const percent = (100 * creature.health) / creature.maxHealth;
  creature.phase = kind.phasesAtPercent.filter((threshold) => percent <= threshold).length;
  // A move that has begun is not broken off, or holding the attack button would win every fight.
  const committed = creature.doing === Doing.windup || creature.doing === Doing.attack;
  if (push !== 0 && !kind.heavy && !committed) {
    const pause = creature.doing === Doing.recover ? creature.doingSteps : 0;
    begin(creature, Doing.reel, Math.max(REEL_STEPS, pause));
    creature.vx = push;
  } else if (creature.awake && creature.doing < Doing.chase) begin(creature, Doing.chase, 0);
}
