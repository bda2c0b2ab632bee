import { z } from "zod";
import { DIFFICULTY_RULES } from "../../../shared/content/difficulty.ts";
import { UPGRADE_IDS, type UpgradeId } from "../../../shared/content/ids.ts";
import { atTier } from "../../../shared/content/items.ts";
import { UPGRADES } from "../../../shared/content/upgrades.ts";
import { stepsIn } from "../../../shared/movement/units.ts";
import { pay, tooDear } from "../inventory/gold.ts";
import { heal } from "../life/health.ts";
import { clampWithNote, secondsOf } from "../savedValues.ts";
import { characterSection } from "../saving/sections.ts";
import type { ActiveUpgrade, Character, World } from "../state.ts";
import { percentOf, refreshStats } from "../stats.ts";
import { accept, refuse, type System } from "../system.ts";

const activeUpgrade = ({ upgrades }: Character, id: UpgradeId) =>
  upgrades.find((upgrade) => upgrade.id === id);

const strengthOf = ({ id, tier }: ActiveUpgrade) => atTier(UPGRADES[id].strengths, tier);

/** Undefined once the highest tier is active. */
export const nextPriceOf = (character: Character, id: UpgradeId): number | undefined =>
  UPGRADES[id].prices[activeUpgrade(character, id)?.tier ?? 0];

export function raiseUpgrade(character: Character, id: UpgradeId, world: World): void {
  const { endsBy, lasts } = UPGRADES[id];
  const running = activeUpgrade(character, id);
  const tier = (running?.tier ?? 0) + 1;
  const upgrade = { id, tier, remainingSteps: 0, remainingKills: 0 };
  if (endsBy === "kills") upgrade.remainingKills = atTier(lasts, tier);
  else upgrade.remainingSteps = (running?.remainingSteps ?? 0) + stepsIn(atTier(lasts, tier));
  const { upgrades } = character;
  character.upgrades = running
    ? upgrades.with(upgrades.indexOf(running), upgrade)
    : [...upgrades, upgrade];
  if (id === "shield_durability") character.shieldHits = strengthOf(upgrade);
  refreshStats(character, world);
}

function keepOnly(character: Character, keep: (upgrade: ActiveUpgrade) => boolean, world: World) {
  character.upgrades = character.upgrades.filter(keep);
  if (!activeUpgrade(character, "shield_durability")) character.shieldHits = 0;
  refreshStats(character, world);
}

const hasSomeLeft = (upgrade: ActiveUpgrade) => upgrade.remainingSteps + upgrade.remainingKills > 0;

export const upgrades = {
  sections: [
    characterSection({
      key: "upgrades",
      progress: [(character) => character.upgrades],
      volatile: true,
      schema: z.array(
        z.object({
          id: z.enum(UPGRADE_IDS),
          tier: z.int().positive(),
          remainingSeconds: z.number().min(0).default(0),
          remainingKills: z.int().min(0).default(0),
        }),
      ),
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
          character.upgrades = [...character.upgrades, upgrade];
          if (id === "shield_durability") character.shieldHits = strengthOf(upgrade);
        }
        refreshStats(character, world);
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
    return true;
  },

  onKill(character, creature, world) {
    if (creature.npc || character.upgrades.length === 0) return;
    heal(character, character.stats.healPerKill);
    character.upgrades = character.upgrades.map((upgrade) => ({
      ...upgrade,
      remainingKills: Math.max(0, upgrade.remainingKills - 1),
    }));
    keepOnly(character, hasSomeLeft, world);
  },

  onDeath: (character, world) => keepOnly(character, () => false, world),
} satisfies System;
