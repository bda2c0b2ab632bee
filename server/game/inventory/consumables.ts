import { BUFFS } from "../../../shared/content/buffs.ts";
import { BUFF_STATS } from "../../../shared/content/ids.ts";
import { atTier, MAX_TIER, POTION_HEALING, REGENERATION } from "../../../shared/content/items.ts";
import { startBuff } from "../buffs/buffs.ts";
import { startRegeneration } from "../buffs/regeneration.ts";
import { heal } from "../life/health.ts";
import type { Character, World } from "../state.ts";
import { replaceStack, weaponInHand } from "./carrying.ts";
import { createItem, type Item } from "./item.ts";

const STRONGER = "A stronger potion of that kind is still working.";

function raiseWeaponTier(character: Character): string | undefined {
  const weapon = weaponInHand(character);
  if (!weapon) return "You have no weapon to upgrade.";
  if (weapon.tier === MAX_TIER) return "The weapon in your hand is already at its highest tier.";
  const raised = createItem({ ...weapon, tier: weapon.tier + 1 }, weapon.starter);
  replaceStack(character, weapon, { ...raised, maxQuantity: weapon.maxQuantity });
  return undefined;
}

/** Has the effect of one of the stack, or returns why it would be wasted and does nothing. */
export function consume(character: Character, { kind, tier }: Item, world: World) {
  if (kind === "UPGRADE_STONE") return raiseWeaponTier(character);
  if (kind === "REGENERATION") {
    const healPerTick = atTier(REGENERATION.healPerTick, tier);
    return startRegeneration(character, healPerTick) ? undefined : STRONGER;
  }
  if (kind === "HEALTH_POTION") {
    if (character.health === character.stats.maxHealth) return "You are at full health.";
    heal(character, atTier(POTION_HEALING, tier));
    return undefined;
  }
  const stat = BUFF_STATS.find((each) => BUFFS[each].potion === kind);
  if (!stat) return "That does nothing.";
  return startBuff(character, stat, atTier(BUFFS[stat].percent, tier), world)
    ? undefined
    : STRONGER;
}
