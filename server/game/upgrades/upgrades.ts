import { z } from "zod";
import { DIFFICULTY_RULES } from "../../../shared/content/difficulty.ts";
import { UPGRADE_IDS, type UpgradeId } from "../../../shared/content/ids.ts";
import { atTier } from "../../../shared/content/items.ts";
import { UPGRADES } from "../../../shared/content/upgrades.ts";
import { stepsIn } from "../../../shared/movement/units.ts";
import { pay, tooDear } from "../inventory/gold.ts";
import { heal } from "../life/health.ts";
import { clampWithNote, savedInt, secondsOf } from "../savedValues.ts";
import type { Character, World } from "../state.ts";
import { effectsChanged, percentOf, refreshStats } from "../stats.ts";
import { accept, characterSection, refuse, type System } from "../system.ts";

/** One of the two counts is always zero. */
interface ActiveUpgrade {
  readonly id: UpgradeId;
  tier: number;
  remainingSteps: number;
  remainingKills: number;
}

declare module "../state.ts" {
  interface Character {
    upgrades: ActiveUpgrade[];
    /** Hits that Shield Durability will still absorb. */
    shieldHits: number;
  }
}

const activeUpgrade = ({ upgrades }: Character, id: UpgradeId) =>
  upgrades.find((upgrade) => upgrade.id === id);

const strengthOf = ({ id, tier }: ActiveUpgrade) => atTier(UPGRADES[id].strengths, tier);

/** Nothing once the highest tier is active. */
export const nextPriceOf = (character: Character, id: UpgradeId): number | undefined =>
  UPGRADES[id].prices[activeUpgrade(character, id)?.tier ?? 0];

export function raiseUpgrade(character: Character, id: UpgradeId, world: World): void {
  const upgrade = activeUpgrade(character, id) ?? {
    id,
    tier: 0,
    remainingSteps: 0,
    remainingKills: 0,
  };
  if (upgrade.tier++ === 0) character.upgrades.push(upgrade);
  const { endsBy, lasts } = UPGRADES[id];
  if (endsBy === "kills") upgrade.remainingKills = atTier(lasts, upgrade.tier);
  else upgrade.remainingSteps += stepsIn(atTier(lasts, upgrade.tier));
  if (id === "shield_durability") character.shieldHits = strengthOf(upgrade);
  effectsChanged(character, world);
}

function keepOnly(character: Character, keep: (upgrade: ActiveUpgrade) => boolean, world: World) {
  character.upgrades = character.upgrades.filter(keep);
  if (!activeUpgrade(character, "shield_durability")) character.shieldHits = 0;
  effectsChanged(character, world);
}

const hasSomeLeft = (upgrade: ActiveUpgrade) => upgrade.remainingSteps + upgrade.remainingKills > 0;

export const upgrades: System = {
  sections: [
    characterSection({
      key: "upgrades",
      phase: "post-player",
      after: ["shopItemSlots"],
      schema: z.array(
        z.object({
          id: z.enum(UPGRADE_IDS),
          tier: z.int().positive(),
          remainingSeconds: z.number().min(0).default(0),
          remainingKills: z.int().min(0).default(0),
        }),
      ),
      fresh(character) {
        character.upgrades = [];
      },
      capture: (character) =>
        character.upgrades.map(({ id, tier, remainingSteps, remainingKills }) => ({
          id,
          tier,
          remainingSeconds: secondsOf(remainingSteps),
          remainingKills,
        })),
      restore(character, saved, world, note) {
        for (const { id, tier, remainingSeconds, remainingKills } of saved) {
          const { endsBy, lasts } = UPGRADES[id];
          const clamp = (value: number, max: number, field: string) =>
            clampWithNote(value, max, `upgrades: the ${field} of ${id}`, note);
          const allTiers = lasts.reduce((sum, each) => sum + each);
          const upgrade = {
            id,
            tier: clamp(tier, lasts.length, "tier"),
            remainingSteps: 0,
            remainingKills: 0,
          };
          if (endsBy === "kills")
            upgrade.remainingKills = clamp(remainingKills, Math.max(...lasts), "kills");
          else upgrade.remainingSteps = stepsIn(clamp(remainingSeconds, allTiers, "seconds"));

          if (!hasSomeLeft(upgrade) || activeUpgrade(character, id)) {
            note(`upgrades: ${id} was used up or listed twice, and was skipped`);
            continue;
          }
          character.upgrades.push(upgrade);
          if (id === "shield_durability") character.shieldHits = strengthOf(upgrade);
        }
        refreshStats(character, world);
      },
    }),

    characterSection({
      key: "shieldHits",
      phase: "post-player",
      after: ["upgrades"],
      schema: savedInt(0, Math.max(...UPGRADES.shield_durability.strengths)),
      fresh(character) {
        character.shieldHits = 0;
      },
      capture: (character) => character.shieldHits,
      restore(character, saved) {
        character.shieldHits = saved;
      },
    }),
  ],

  actions: {
    buyUpgrade(character, { id }, world) {
      const price = nextPriceOf(character, id);
      if (price === undefined)
        return refuse(`${UPGRADES[id].name} is already at its highest tier.`);
      if (character.gold < price) return tooDear(character, price);
      pay(character, price, world);
      raiseUpgrade(character, id, world);
      return accept();
    },
  },

  modifyStats(stats, character, world) {
    for (const upgrade of character.upgrades) {
      const strength = strengthOf(upgrade);
      if (upgrade.id === "sword_damage") stats.attack += strength;
      else if (upgrade.id === "attack_speed") stats.attackIntervalPercent = strength;
      else if (upgrade.id === "endurance") stats.refillPercent = strength;
      else if (upgrade.id === "player_speed")
        stats.speedPercent = percentOf(stats.speedPercent, strength);
      else if (upgrade.id === "regen_on_kill") {
        stats.healPerKill = Math.round(strength * DIFFICULTY_RULES[world.difficulty].healOnKill);
      }
    }
  },

  stepCharacter(character, world) {
    for (const upgrade of character.upgrades) {
      if (upgrade.remainingSteps === 0) continue;
      if (--upgrade.remainingSteps === 0) keepOnly(character, hasSomeLeft, world);
    }
  },

  blocksHit(character) {
    if (character.shieldHits === 0) return false;
    character.shieldHits--;
    character.revision++;
    return true;
  },

  onKill(character, creature, world) {
    if (creature.npc || character.upgrades.length === 0) return;
    heal(character, character.stats.healPerKill);
    for (const upgrade of character.upgrades)
      if (upgrade.remainingKills > 0) upgrade.remainingKills--;
    keepOnly(character, hasSomeLeft, world);
  },

  onDeath: (character, world) => keepOnly(character, () => false, world),
};
