// All the state of a game in play, with the values that a new one starts from.
//
// Whatever a player would mind losing is a number, a text or a readonly value that is replaced and
// never changed. That lets a tick find its progress by comparing, so no rule has to report it.

import {
  type BuffStat,
  type DialogueState,
  MAP_SIZES,
  NPC_KINDS,
  type NpcKind,
  PERK_IDS,
  type PerkId,
  type PetName,
  type TutorialStep,
  type UpgradeId,
} from "../../shared/content/ids.ts";
import { BASE_STATS, STARTING_KIT, type Stats } from "../../shared/content/items.ts";
import { FIRST_LEVEL } from "../../shared/content/levels/index.ts";
import type { Door, LabyrinthPlan, Level } from "../../shared/content/levels/level.ts";
import { type Deed, QUESTS, type QuestKind } from "../../shared/content/quests.ts";
import { SHOP_SLOTS } from "../../shared/content/shop.ts";
import { CHARACTER_FIELDS, type Fields, type ValuesOf, WORLD_FIELDS } from "../../shared/fields.ts";
import type { Body } from "../../shared/movement/body.ts";
import { type Point, stepsIn } from "../../shared/movement/units.ts";
import type { Activity } from "../../shared/protocol/state/game.ts";
import { AttackKind } from "../../shared/protocol/state/stage.ts";
import { randomFrom } from "../../shared/random.ts";
import type { AddressedNotice, AgreedLoad, Checkpoint } from "./commands.ts";
import type { Creature, Shot } from "./creatures/creature.ts";
import type { Run } from "./daily/run.ts";
import type { Controls } from "./input/controls.ts";
import { createItem, type Item, slotsOf } from "./inventory/item.ts";
import { CommandLog } from "./replay/commandLog.ts";

export const PROTECTION_ON_ARRIVAL_STEPS = stepsIn(2);

/** A base class that has the plain fields of a table, at their starting values. */
function withFields<Table extends Fields>(table: Table) {
  const starts = Object.fromEntries(
    Object.entries(table).map(([name, { start }]) => [name, start]),
  );
  return class {
    /** Grows after each tick in which this made progress, for those who show it. */
    revision = 0;
    /** The values that its progress was last compared by. */
    readonly lastProgress: unknown[] = [];
    constructor() {
      Object.assign(this, starts);
    }
  } as new () => { revision: number; readonly lastProgress: unknown[] } & ValuesOf<Table>;
}

export class Character extends withFields(CHARACTER_FIELDS) {
  activity: Activity = "playing";
  /** Derived from its perks, upgrades and buffs. */
  readonly stats: Stats = { ...BASE_STATS };
  /** Steps on which its timers have run. */
  livedSteps = 0;
  health: number = BASE_STATS.maxHealth;
  /** Left of the moment after a hit or an arrival in which nothing hurts. */
  protectedSteps = PROTECTION_ON_ARRIVAL_STEPS;
  /** While downed: the time left for help to come, and the time for which it has been given. */
  downedSteps = 0;
  revivedSteps = 0;
  /** On the room's clock. */
  nextCallStep = 0;
  lastShrineId: string | null = null;
  deathPile: Readonly<Point & { level: string }> | null = null;

  // The stage and the body are built between the two phases of a restore.
  stage!: Stage;
  body!: Body;
  /** The level that the save named. A position means nothing in any other. */
  savedLevelId = FIRST_LEVEL;
  /** The last safe ground: where a fall returns to, and where a death drops its items. */
  safeX = 0;
  safeY = 0;
  /** What `body.jumps` was when they were last counted. */
  countedJumps = 0;
  /** The Labyrinth room it is in, or the one it was last in if it did not walk out. */
  labyrinthRoom: Readonly<{ floor: number; key: string }> | null = null;

  /** Slot 1 is the first. */
  slots: readonly (Item | undefined)[] = slotsOf(
    STARTING_KIT.map((spec) => createItem(spec, true)),
  );
  /** What lies under a better stack of its kind, and takes that one's slot when it is gone. */
  stowed: readonly Item[] = [];
  activeSlot = 1;
  /** The weapon last drawn. It stays in hand whichever slot is active. */
  weaponSlot = 1;
  /** Where it last dropped an item by hand. Until it steps away it takes only other gold by touch. */
  droppedAtX: number | null = null;
  /** How things stood when it last looked for pickups. It looks again only when they differ. */
  readonly lastLook = { tiles: -1, chances: -1, slots: this.slots };

  attackCooldownSteps = 0;
  specialCooldownSteps = 0;
  areaCooldownSteps = 0;
  freezeCooldownSteps = 0;
  /** For the animation. */
  attacksMade = 0;
  lastAttackKind: number = AttackKind.basic;

  /** Held and raised are independent: a second shield can be carried while one is up. */
  shieldHeld = false;
  shieldSteps = 0;
  ballisticShieldHeld = false;
  ballisticShieldSteps = 0;
  upgrades: readonly ActiveUpgrade[] = [];
  /** At most one for each stat. */
  buffs: readonly Buff[] = [];
  regenHealPerTick = 0;
  /** It heals on each whole second left, so a load never loses part of a heal. */
  regenSteps = 0;
  /** In the order of PERK_IDS. */
  perks: readonly Perk[] = PERK_IDS.map((id) => ({
    id,
    progress: 0,
    unlocked: false,
    active: false,
  }));

  pets: readonly PetName[] = [];
  activePet: PetName | null = null;
  /** The creature that the pet's owner last hit. */
  petTargetId: string | null = null;
  petCooldownSteps = 0;

  /** The numbers, from 1, of the listings that Hermes has not sold to it yet. */
  shopItemSlots: readonly number[] = SHOP_SLOTS;
  /** The ids of the stalls still stocked, for each shop room where it bought something. */
  shopRoomItems: ReadonlyMap<string, readonly string[]> = new Map();

  /** The reward of any other finished quest is owed, to one who was away or had no room. */
  questRewardsClaimed: readonly NpcKind[] = [];
  /** In the order of TUTORIAL_STEPS. */
  tutorialCompleted: readonly TutorialStep[] = [];
  /** The party's honours when it last left the win screen. */
  honoursSeen = 0;

  constructor(
    readonly id: string,
    public controls: Controls,
  ) {
    super();
  }
}

const NO_DEEDS = { jump: 0, enemiesKilled: 0, goldSpent: 0, shieldsCollected: 0 };

export class World extends withFields(WORLD_FIELDS) {
  debug = false;
  /** The owner's setting. It is stored with the party, so that a rollback does not change it. */
  npcsCanBeHurt = false;
  /** Stored with the party too. */
  ownerId = "";
  /** The room's clock, which runs on through a pause. */
  clockStep = 0;
  playSteps = 0;
  /** What the systems have raised in this tick, for its result. */
  readonly outbox = {
    checkpoints: [] as Checkpoint[],
    notices: [] as AddressedNotice[],
    remarks: [] as string[],
    load: undefined as AgreedLoad | undefined,
  };

  /** Sorted by id, so that the order of joining never matters. */
  readonly online: Character[] = [];
  /** The levels that are built: the occupied ones, and those that a player logged out in. */
  readonly stages = new Map<string, Stage>();
  /** The only stages that run. Sorted, like `online`. */
  readonly occupied: Stage[] = [];
  /** By member. These are the world's, because their characters are not in the game. */
  passages: ReadonlyMap<string, Passage> = new Map();
  /** The text of each recent action's outcome, by member and id. Those in a passage need them too. */
  receipts: ReadonlyMap<string, ReadonlyMap<string, string>> = new Map();

  /** Loot seeds and the tortoise plan are drawn from it when they are first needed. */
  seed = "";
  /** For rolls during play. It is saved, so loading again does not roll again. */
  random = randomFrom("", "play");
  /** For each fixed level that has been visited: a signed 64-bit number, as decimal text. */
  lootSeeds: ReadonlyMap<string, string> = new Map();
  collectedLootIds: ReadonlySet<string> = new Set();
  /** Everything dropped during play, in every level, oldest first. */
  droppedLoot: readonly DroppedItem[] = [];
  killedEnemyIds: ReadonlySet<string> = new Set();
  killedNpcIds: ReadonlySet<string> = new Set();
  litShrineIds: ReadonlySet<string> = new Set();
  /** How many of the tortoises that are not fixed each level holds. Drawn when first needed. */
  tortoisePlan: ReadonlyMap<string, number> | undefined;
  foundTortoiseIds: ReadonlySet<string> = new Set();

  /** In the order of NPC_KINDS. */
  quests: readonly Quest[] = NPC_KINDS.map((npc) => ({
    npc,
    dialogueState: "LOGGING",
    goal: QUESTS[npc].goal,
    snapshot: 0,
  }));
  questCounters: Record<QuestKind, number> = { ...NO_DEEDS };
  completedQuestsByKind: Readonly<Record<QuestKind, number>> = { ...NO_DEEDS };
  vote: Vote | null = null;

  /** The Labyrinth's layout is never saved: it is generated again from this. */
  labyrinthPlan: LabyrinthPlan = { seed: "ascent", mapSize: MAP_SIZES.usual, edition: 1 };
  /** Level ids. A cleared room stands for all its enemies, which leave `killedEnemyIds`. */
  clearedRooms: ReadonlySet<string> = new Set();

  /** Null but in the daily Labyrinth, as the log of commands is empty. */
  run: Run | null = null;
  runLog = new CommandLog();

  constructor(readonly hooks: Hooks) {
    super();
  }
}

/** One level in play. */
export class Stage {
  readonly heroes: Character[] = [];
  /** Those alive when the level was built. One that is killed stays, at zero health. */
  creatures: Creature[] = [];
  /** While it lives. */
  boss: Creature | undefined;
  /** The only ones that think, move or can be hit. */
  awake: Creature[] = [];
  /** Grows when a creature wakes, falls asleep or is hurt in its sleep. */
  sleepRevision = 0;
  enemiesLeft = 0;
  readonly shots: Shot[] = [];
  shotsFired = 0;
  /** While it runs, creatures and their shots stand still. */
  frozenSteps = 0;
  readonly pickups = {
    byKey: new Map<string, Pickup>(),
    /** A hero looks only at the tiles it touches, so the number of items costs a step nothing. */
    byTile: new Map<number, Pickup[]>(),
    placed: 0,
  };
  /** Grows when its pickups have changed. */
  revision = 0;

  constructor(readonly level: Level) {}
}

export interface Buff {
  readonly stat: BuffStat;
  readonly percent: number;
  remainingSteps: number;
}

/** One of the two counts is always zero. */
export interface ActiveUpgrade {
  readonly id: UpgradeId;
  readonly tier: number;
  remainingSteps: number;
  readonly remainingKills: number;
}

export type Perk = Readonly<{ id: PerkId; progress: number; unlocked: boolean; active: boolean }>;

/** One with an owner is that member's alone. */
export type DroppedItem = Readonly<Point & { level: string; item: Item; owner?: string }>;

/** `agrees` is null until the member has answered. */
export type Ballot = Readonly<{ memberId: string; agrees: boolean | null }>;

export interface Vote extends Readonly<AgreedLoad> {
  /** In steps of play. */
  readonly closesAtStep: number;
  /** One for each who was playing when it was asked. */
  readonly ballots: readonly Ballot[];
}

export interface Quest {
  readonly npc: NpcKind;
  readonly dialogueState: DialogueState;
  readonly goal: number;
  /** The party's counter when the quest was accepted. */
  readonly snapshot: number;
}

export interface Passage {
  readonly scene: "cutscene" | "minigame";
  readonly cover: number;
  readonly misses: number;
  /** On the room's clock. */
  readonly roundStartStep: number;
}

/** Something lying in a built level. The system that placed it is told when it is taken. */
export interface Pickup extends Point {
  /** Short, and unique in its stage. */
  readonly key: string;
  /** Undefined for a tortoise. */
  readonly item: Item | undefined;
  /** The only member who can take it, if it is not for anyone. */
  readonly owner: string | undefined;
  readonly onTaken: (by: Character) => void;
  /** The member who put it down by hand, for as long as its level stays built. */
  droppedBy?: string;
}

/** The moments at which a system can act. systems.ts gives the order in which they are called. */
export interface Moments {
  /** For starting values that depend on the world. What the save holds is restored afterwards. */
  createCharacter(character: Character, world: World): void;
  /** A level is being built. Every pre-level section has been restored. */
  openStage(stage: Stage, world: World): void;
  /** By a door, a respawn or a join. */
  enterStage(character: Character, world: World): void;
  /** After the body has moved. Not while the character is dead, silent or on another screen. */
  stepCharacter(character: Character, world: World): void;
  stepStage(stage: Stage, world: World): void;
  modifyStats(stats: Stats, character: Character, world: World): void;
  /** The first system to return true has stopped the hit. */
  blocksHit(character: Character, damage: number, by: Creature | undefined, world: World): boolean;
  onKill(character: Character, creature: Creature, world: World): void;
  onDeed(character: Character, deed: Deed, amount: number, world: World): void;
  onDoor(character: Character, door: Door, world: World): void;
  onDeath(character: Character, world: World): void;
  onExpel(character: Character, world: World): void;
}

export type Hooks = { readonly [Moment in keyof Moments]: readonly Moments[Moment][] };
