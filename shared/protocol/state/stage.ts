import { type SchemaType, schema, t } from "@colyseus/schema";
import type { ItemKind, NpcKind, PetName, WeaponKind } from "../../content/ids.ts";

export const Aura = {
  shield: 1,
  ballisticShield: 2,
  buffed: 4,
  regenerating: 8,
  protected: 16,
  petrified: 32,
} as const;

export const AttackKind = { basic: 0, special: 1, area: 2 } as const;

/** After a client has first seen one, ticks move it; see moves.ts. */
const mover = () => ({ motion: t.int32().default(0), track: t.uint16().default(0) });

export const HeroState = schema(
  {
    ...mover(),
    /** Attacks made times four, plus the last one's AttackKind, modulo 256. */
    attack: t.uint8().default(0),
    auras: t.uint8().default(0),
    weapon: t.string<WeaponKind | "">().default(""),
    weaponTier: t.uint8().default(0),
    /** Drawn following its owner; only its shots have a place on the server. */
    pet: t.string<PetName | "">().default(""),
  },
  "Hero",
);
export type HeroState = SchemaType<typeof HeroState>;

/** A killed enemy stays for a few ticks at zero health, so clients can tell death from leaving. */
export const EnemyState = schema(
  {
    ...mover(),
    health: t.uint16().default(0),
    maxHealth: t.uint16().default(0),
    kind: t.string().default(""),
    boss: t.boolean().default(false),
    phase: t.uint8().default(0),
    /** Which of its kind's moves it is winding up or making. */
    move: t.uint8().default(0),
    /** Where a boss has aimed that move, packed like `motion`. */
    aim: t.int32().default(0),
    carriesTortoise: t.boolean().default(false),
  },
  "Enemy",
);
export type EnemyState = SchemaType<typeof EnemyState>;

export const NpcState = schema(
  { ...mover(), health: t.uint16().default(0), kind: t.string<NpcKind>() },
  "Npc",
);
export type NpcState = SchemaType<typeof NpcState>;

export const ShotState = schema(
  {
    ...mover(),
    kind: t.string().default(""),
    /** The member who fired it; empty for an enemy's. */
    owner: t.string().default(""),
  },
  "Shot",
);
export type ShotState = SchemaType<typeof ShotState>;

/** Level loot, dropped items and tortoises alike. */
export const PickupState = schema(
  {
    motion: t.int32().default(0),
    kind: t.string<ItemKind | "TORTOISE">(),
    tier: t.uint8().default(0),
    quantity: t.uint32().default(0),
    /** The member who put it down by hand, if one did. */
    droppedBy: t.string().optional(),
    /** The only member who can take it, if it is not for anyone. */
    owner: t.string().optional(),
  },
  "Pickup",
);
export type PickupState = SchemaType<typeof PickupState>;

/** What moves or changes in one occupied level. Its fixed parts come from the level's data. */
export const StageState = schema(
  {
    /** By member id. */
    heroes: t.map(HeroState),
    enemies: t.map(EnemyState),
    npcs: t.map(NpcState),
    shots: t.map(ShotState),
    pickups: t.map(PickupState),
    sealed: t.boolean().default(false),
    frozen: t.boolean().default(false),
  },
  "Stage",
);
export type StageState = SchemaType<typeof StageState>;
