import { isOutdone } from "../../shared/content/bag.ts";
import { BUFFS } from "../../shared/content/buffs.ts";
import type { ItemKind } from "../../shared/content/ids.ts";
import { atTier, ITEMS, isWeapon, MAX_TIER, WEAPONS } from "../../shared/content/items.ts";
import { PETS } from "../../shared/content/pets.ts";
import { UPGRADES } from "../../shared/content/upgrades.ts";
import type { Action } from "../../shared/protocol/actions.ts";
import type { ItemState } from "../../shared/protocol/state/item.ts";
import type { EffectId, SheetState } from "../../shared/protocol/state/sheet.ts";
import type { PickupState } from "../../shared/protocol/state/stage.ts";
import { cheapest, type Situation } from "./senses.ts";

const LOW_HEALTH_SHARE = 0.45;

/** Slots are counted from 1, so 0 means that there is none. */
const slotOf = (sheet: SheetState, kind: ItemKind | ""): number =>
  sheet.slots.findIndex((item) => item.kind === kind) + 1;

const hasEffect = (sheet: SheetState, id: EffectId) => sheet.effects.some((it) => it.id === id);

export const isHurt = ({ member }: Situation): boolean =>
  member.health < member.maxHealth * LOW_HEALTH_SHARE;

/** Damage per step, if the item is a weapon for that kind of fight. */
function strengthOf({ kind, tier }: ItemState, ranged: boolean): number {
  if (!isWeapon(kind)) return 0;
  const { damage, intervalSteps, shoots } = WEAPONS[kind];
  if (ranged !== (shoots !== undefined)) return 0;
  const shots = shoots ? atTier(shoots.count, tier) : 1;
  return (atTier(damage, tier) * shots) / atTier(intervalSteps, tier);
}

export function bestWeaponSlot(sheet: SheetState, ranged: boolean): number {
  const best = cheapest(sheet.slots, (item) => 1 / strengthOf(item, ranged));
  return best ? sheet.slots.indexOf(best) + 1 : 0;
}

export function isWorthFetching(
  { sheet, member, members }: Situation,
  { kind, tier, owner }: PickupState,
): boolean {
  if (owner && members.get(owner) !== member) return false;
  if (kind === "GOLD" || kind === "TORTOISE") return true;
  if (kind === "SHIELD") return !sheet.shieldHeld;
  if (kind === "BALLISTIC_SHIELD") return !sheet.ballisticShieldHeld;
  if (kind === "INERT") return false;
  const isAsGood = (item: ItemState) => item.kind === kind && item.tier >= tier;
  if (isWeapon(kind) && sheet.slots.some(isAsGood)) return false;
  const stacks = (item: ItemState) =>
    item.kind === kind && item.tier === tier && item.quantity < ITEMS[kind].maxQuantity;
  return slotOf(sheet, "") > 0 || sheet.slots.some(stacks);
}

/** The least useful thing that may be dropped or sold: a spare weapon, or else the cheapest. */
function junkSlot(sheet: SheetState): number {
  const keep = [bestWeaponSlot(sheet, false), bestWeaponSlot(sheet, true)];
  const junk = cheapest(sheet.slots, (item) => {
    if (!item.kind || item.starter) return Infinity;
    if (!isWeapon(item.kind)) return item.sellPrice * item.quantity;
    return keep.includes(sheet.slots.indexOf(item) + 1) ? 1000 + item.tier : 0;
  });
  return junk ? sheet.slots.indexOf(junk) + 1 : 0;
}

export function makeRoom(sheet: SheetState): Action | undefined {
  const slot = slotOf(sheet, "") ? 0 : junkSlot(sheet);
  return slot ? { type: "drop", slot } : undefined;
}

/** Potions, shields, perks and upgrades, each when it does some good. */
export function useSupplies(situation: Situation, threat: "none" | "foe" | "boss") {
  const { sheet } = situation;
  const use = (kind: ItemKind, isUseful: boolean): Action | undefined => {
    const slot = isUseful ? slotOf(sheet, kind) : 0;
    return slot ? { type: "useSlot", slot } : undefined;
  };
  const inHand = sheet.slots[sheet.activeSlot - 1];
  const isHoldingBest = sheet.activeSlot === bestWeaponSlot(sheet, false);
  const isPackFull = slotOf(sheet, "") === 0;
  const wantsBuffs = threat === "boss" || (threat === "foe" && isPackFull);
  return (
    use("HEALTH_POTION", isHurt(situation)) ??
    use("REGENERATION", isHurt(situation) && !hasEffect(sheet, "regeneration")) ??
    use("UPGRADE_STONE", isHoldingBest && (inHand?.tier ?? MAX_TIER) < MAX_TIER) ??
    use(BUFFS.SPEED.potion, !hasEffect(sheet, "SPEED")) ??
    use(BUFFS.DAMAGE.potion, wantsBuffs && !hasEffect(sheet, "DAMAGE")) ??
    use(BUFFS.RESISTANCE.potion, wantsBuffs && !hasEffect(sheet, "RESISTANCE")) ??
    (threat === "none" ? shedSpare(sheet) : undefined) ??
    (threat === "boss" || (threat === "foe" && isHurt(situation)) ? brace(sheet) : undefined)
  );
}

/** A weapon that a better one has replaced is left behind once its slot is wanted. */
function shedSpare(sheet: SheetState): Action | undefined {
  if (slotOf(sheet, "")) return undefined;
  const others = (item: ItemState) => sheet.slots.filter((other) => other !== item);
  const slot = sheet.slots.findIndex((item) => !item.starter && isOutdone(item, others(item))) + 1;
  return slot ? { type: "drop", slot } : undefined;
}

function brace(sheet: SheetState): Action | undefined {
  if (hasEffect(sheet, "shield") || hasEffect(sheet, "ballisticShield")) return undefined;
  if (sheet.shieldHeld || sheet.ballisticShieldHeld) return { type: "raiseShield" };
  const canFreeze = sheet.perks.some(({ id, active }) => id === "timeLord" && active);
  if (canFreeze && sheet.freezeCooldownSteps === 0) return { type: "freezeTime" };
  const id = "shield_durability";
  const canPay = sheet.gold >= atTier(UPGRADES[id].prices, 1);
  return canPay && !hasEffect(sheet, id) ? { type: "buyUpgrade", id } : undefined;
}

/** The next thing to buy from Hermes: a pet first, then healing. */
export function nextPurchase({ sheet }: Situation): Action | undefined {
  if (sheet.pets.length === 0 && sheet.gold >= PETS.Bird.price) {
    return { type: "buyPet", name: "Bird" };
  }
  const index = sheet.shop.findIndex(
    ({ item, price, inStock }) => inStock && item.kind === "HEALTH_POTION" && price <= sheet.gold,
  );
  return index >= 0 && slotOf(sheet, "") ? { type: "buyItem", slot: index + 1 } : undefined;
}

export function returnToLife(sheet: SheetState): Action {
  if (sheet.canRespawn) return { type: "respawn" };
  const unlocked = sheet.perks.filter((perk) => perk.unlocked).map(({ id }) => id);
  const favourites = (["thickSkin", "timeLord"] as const).filter((id) => unlocked.includes(id));
  return { type: "tryAgain", perks: favourites };
}
