// Every system, and the two orders that they depend on.

import { buffs } from "./buffs/buffs.ts";
import { regeneration } from "./buffs/regeneration.ts";
import { attacks } from "./combat/attacks.ts";
import { shots } from "./combat/shots.ts";
import { arenas } from "./creatures/arenas.ts";
import { creatures } from "./creatures/creatures.ts";
import { fights } from "./creatures/fights.ts";
import { daily } from "./daily/daily.ts";
import { ground } from "./ground/ground.ts";
import { pickups } from "./ground/pickups.ts";
import { gold } from "./inventory/gold.ts";
import { inventory } from "./inventory/inventory.ts";
import { labyrinth } from "./labyrinth/labyrinth.ts";
import { stalls } from "./labyrinth/stalls.ts";
import { countdowns } from "./life/countdowns.ts";
import { deathPile } from "./life/deathPile.ts";
import { downed } from "./life/downed.ts";
import { life } from "./life/life.ts";
import { protection } from "./life/protection.ts";
import { score } from "./life/score.ts";
import { loot } from "./loot/loot.ts";
import { calls } from "./party/calls.ts";
import { goToFriend } from "./party/goToFriend.ts";
import { latecomers } from "./party/latecomers.ts";
import { votes } from "./party/votes.ts";
import { passage } from "./passage/passage.ts";
import { perks } from "./perks/perks.ts";
import { timeFreeze } from "./perks/timeFreeze.ts";
import { pets } from "./pets/pets.ts";
import { quests } from "./quests/quests.ts";
import { questRewards } from "./quests/rewards.ts";
import { receipts } from "./receipts/receipts.ts";
import { settings } from "./settings/settings.ts";
import { shields } from "./shields/shields.ts";
import { shop } from "./shop/shop.ts";
import { offerings } from "./shrines/offerings.ts";
import { shrines } from "./shrines/shrines.ts";
import type { Hooks, Moments } from "./state.ts";
import type { ActionHandlers, System } from "./system.ts";
import { tortoises } from "./tortoises/tortoises.ts";
import { doors } from "./travel/doors.ts";
import { position } from "./travel/position.ts";
import { tutorial } from "./tutorial/tutorial.ts";
import { upgrades } from "./upgrades/upgrades.ts";
import { victory } from "./victory/victory.ts";

/** At each moment, the systems are called in this order. */
const IN_HOOK_ORDER = [
  countdowns, // before attacks, which may start on the step that a cooldown ends
  attacks,
  buffs, // before upgrades: both scale the speed, and each rounds
  calls,
  creatures, // before all that count the enemies left, or hand a tortoise to one
  deathPile, // before inventory, which empties the bag
  arenas,
  doors,
  downed,
  fights,
  gold,
  goToFriend,
  ground,
  inventory,
  labyrinth,
  daily, // after labyrinth, which says what floor a hero has come to
  latecomers,
  life,
  loot,
  offerings,
  passage,
  perks,
  pets,
  pickups,
  position,
  protection,
  questRewards,
  quests,
  receipts,
  regeneration,
  score,
  settings,
  shields, // before upgrades: a raised shield spares Shield Durability's hits
  shop,
  shots,
  shrines,
  stalls,
  timeFreeze, // after creatures and shots, which stand still on its last step too
  tortoises,
  tutorial,
  upgrades,
  votes,
  victory, // last: the honours count all that the others have recorded
] as const;

/**
 * The keys of the sections, in the order of a restore. A plain field that is not named here comes
 * first. The level and the body are built between the two phases.
 */
export const RESTORE_ORDER = {
  "pre-level": [
    // The world, once. Ids are checked against the Labyrinth, and tortoises follow from the seed.
    ...["run", "runLog"],
    ...["random", "playSeconds", "labyrinth", "lootSeedsByRoom", "collectedLootIds"],
    ...["killedEnemyIds", "killedNpcIds", "litShrineIds", "tortoises", "passages"],
    ...["questCounters", "completedQuestsByKind", "npcs", "receipts", "vote"],
    // Each character, as its member joins.
    ...["level", "labyrinthPlace", "lastShrineId", "perks", "cooldowns", "freezeCooldownSeconds"],
    ...["droppedAtX", "questRewardsClaimed", "tutorialCompleted", "honoursSeen", "deathPile"],
    ...["shopRoomItems", "protectedSeconds"],
  ],
  // The world's sections among these are restored once, with the first character.
  "post-player": [
    ...["health", "shields", "stamina", "gold", "inventory", "position", "pets", "shopItemSlots"],
    ...["upgrades", "shieldHits", "buffs", "regeneration", "droppedLoot", "fights", "downed"],
  ],
};

export const SYSTEMS: readonly System[] = IN_HOOK_ORDER;

const at = <Moment extends keyof Moments>(moment: Moment) =>
  SYSTEMS.flatMap((system: Partial<Moments>) => system[moment] ?? []) as Moments[Moment][];

export const HOOKS: Hooks = {
  createCharacter: at("createCharacter"),
  openStage: at("openStage"),
  enterStage: at("enterStage"),
  stepCharacter: at("stepCharacter"),
  stepStage: at("stepStage"),
  modifyStats: at("modifyStats"),
  blocksHit: at("blocksHit"),
  onKill: at("onKill"),
  onDeed: at("onDeed"),
  onDoor: at("onDoor"),
  onDeath: at("onDeath"),
  onExpel: at("onExpel"),
};

type AnsweredBy<One> = One extends { actions: infer Handlers } ? keyof Handlers : never;
type AnsweredOnce<List, Seen = never, Twice = never> = List extends readonly [
  infer First,
  ...infer Rest,
]
  ? AnsweredOnce<Rest, Seen | AnsweredBy<First>, Twice | Extract<AnsweredBy<First>, Seen>>
  : Exclude<Seen, Twice>;

/** If the compiler says that an action is missing here, no system answers it, or two do. */
export const HANDLERS: ActionHandlers = Object.assign(
  {},
  ...SYSTEMS.map(({ actions }) => actions),
) as Pick<ActionHandlers, AnsweredOnce<typeof IN_HOOK_ORDER>>;
