import { type SchemaType, schema, t } from "@colyseus/schema";
import type { BuffStat, PerkId, PetName, UpgradeId } from "../../content/ids.ts";
import { CHARACTER_FIELDS, schemaSeenBy } from "../../fields.ts";
import { ItemState, ListingState } from "./item.ts";

export type EffectId = UpgradeId | BuffStat | "shield" | "ballisticShield" | "regeneration";

export const EffectState = schema(
  {
    id: t.string<EffectId>(),
    /** An upgrade's tier, a buff's strength in percent, or a regeneration's heal per tick. */
    strength: t.uint16().default(0),
    remainingSteps: t.uint32().default(0),
    remainingKills: t.uint8().default(0),
  },
  "Effect",
);
export type EffectState = SchemaType<typeof EffectState>;

export const PerkState = schema(
  {
    id: t.string<PerkId>(),
    progress: t.uint16().default(0),
    unlocked: t.boolean().default(false),
    active: t.boolean().default(false),
  },
  "Perk",
);
export type PerkState = SchemaType<typeof PerkState>;

/** The Cyclops passage. The marker's place is a function of the steps since `roundStartStep`. */
export const PassageState = schema(
  {
    scene: t.string<"" | "cutscene" | "minigame">().default(""),
    cover: t.uint8().default(0),
    misses: t.uint16().default(0),
    roundStartStep: t.uint32().default(0),
  },
  "Passage",
);
export type PassageState = SchemaType<typeof PassageState>;

/** What only its own player sees of a character. Every `…Steps` left is as of `asOfStep`. */
export const SheetState = schema(
  {
    ...schemaSeenBy(CHARACTER_FIELDS, "owner"),
    asOfStep: t.uint32().default(0),
    /** Whether a dead player can come back at a shrine, for one life. */
    canRespawn: t.boolean().default(false),
    /** The id of the shrine where the hero would rise, or empty. */
    lastShrine: t.string().default(""),
    /** The level where the hero's belongings dropped, until they have been back. Else empty. */
    pileLevel: t.string().default(""),
    pilePlace: t.int32().default(0),
    /** The game goes on for friends, and this hero is held safe until their menu closes. */
    sheltered: t.boolean().default(false),
    /** Always all of them; slot 1 is the first. */
    slots: t.array(ItemState),
    /** What lies under a better stack of its kind. */
    stowed: t.array(ItemState),
    activeSlot: t.uint8().default(1),
    /** The slot of the weapon in hand, or 0. */
    weaponSlot: t.uint8().default(1),
    shieldHeld: t.boolean().default(false),
    ballisticShieldHeld: t.boolean().default(false),
    effects: t.array(EffectState),
    /** The time between two basic attacks, so that the client can show them at once. */
    attackIntervalSteps: t.uint8().default(0),
    specialCooldownSteps: t.uint16().default(0),
    areaCooldownSteps: t.uint16().default(0),
    freezeCooldownSteps: t.uint16().default(0),
    perks: t.array(PerkState),
    pets: t.array("string"),
    activePet: t.string<PetName | "">().default(""),
    tutorialDone: t.array("string"),
    /** Hermes's items; slot 1 is the first. */
    shop: t.array(ListingState),
    /** By the id of a stall in the hero's level. */
    stalls: t.map(ListingState),
    passage: t.ref(PassageState),
  },
  "Sheet",
);
export type SheetState = SchemaType<typeof SheetState>;
