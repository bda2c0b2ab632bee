// Saves hold these strings. To change or remove one, enter it in formerIds.ts.
import { BUFFS } from "./buffs.ts";

export const DIFFICULTIES = ["EASY", "NORMAL", "HARD"] as const;
export const WEAPON_KINDS = ["SWORD", "BOW", "DAGGER", "AXE"] as const;
export const CONSUMABLE_KINDS = [
  "HEALTH_POTION",
  "REGENERATION",
  "UPGRADE_STONE",
  ...Object.values(BUFFS).map(({ potion }) => potion),
] as const;
export const OTHER_ITEM_KINDS = ["GOLD", "SHIELD", "BALLISTIC_SHIELD", "INERT"] as const;
export const UPGRADE_IDS = [
  "sword_damage",
  "attack_speed",
  "shield_durability",
  "regen_on_kill",
  "player_speed",
  "endurance",
] as const;
export const BUFF_STATS = Object.keys(BUFFS) as BuffStat[];
export const PERK_IDS = ["shieldMaster", "thickSkin", "timeLord", "snatcher"] as const;
export const PET_NAMES = ["Bird", "Bat", "Spirit"] as const;
export const NPC_KINDS = ["hermes", "wizard", "philosopher", "satyr"] as const;
export const DIALOGUE_STATES = ["LOGGING", "CHECKING", "CLEARING", "ERROR", "DONE"] as const;
export const WIN_TIERS = ["VICTORY", "GLORY", "LEGEND"] as const;
export const SPIN_KINDS = ["standard", "premium"] as const;
export const MAP_SIZES = { min: 5, usual: 8, max: 80 } as const;
export const TUTORIAL_STEPS = [
  "move",
  "jump",
  "airJump",
  "attack",
  "pickUp",
  "ladder",
  "dash",
  "slide",
  "useItem",
  "talk",
  "shrine",
  "door",
] as const;

export type Difficulty = (typeof DIFFICULTIES)[number];
export type WeaponKind = (typeof WEAPON_KINDS)[number];
export type ConsumableKind = (typeof CONSUMABLE_KINDS)[number];
export type ItemKind = WeaponKind | ConsumableKind | (typeof OTHER_ITEM_KINDS)[number];
export type UpgradeId = (typeof UPGRADE_IDS)[number];
export type BuffStat = keyof typeof BUFFS;
export type PerkId = (typeof PERK_IDS)[number];
export type PetName = (typeof PET_NAMES)[number];
export type NpcKind = (typeof NPC_KINDS)[number];
export type DialogueState = (typeof DIALOGUE_STATES)[number];
export type WinTier = (typeof WIN_TIERS)[number];
export type SpinKind = (typeof SPIN_KINDS)[number];
export type TutorialStep = (typeof TUTORIAL_STEPS)[number];
