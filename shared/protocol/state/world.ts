import { type SchemaType, schema, t } from "@colyseus/schema";
import type { DialogueState, NpcKind, WinTier } from "../../content/ids.ts";
import { schemaSeenBy, WORLD_FIELDS } from "../../fields.ts";
import { RunState } from "./run.ts";

export const QuestState = schema(
  {
    npc: t.string<NpcKind>(),
    dialogueState: t.string<DialogueState>().default("LOGGING"),
    progress: t.uint16().default(0),
    goal: t.uint16().default(0),
    npcKilled: t.boolean().default(false),
  },
  "Quest",
);
export type QuestState = SchemaType<typeof QuestState>;

/** A request for a load. */
export const VoteState = schema(
  {
    /** The member who asked; empty while nobody has. */
    memberId: t.string().default(""),
    checkpoint: t.string().default(""),
    /** Whether it waits for the owner's word and not for a majority. */
    ownerDecides: t.boolean().default(false),
    /** The members who can still answer. */
    awaited: t.array("string"),
    agreed: t.uint8().default(0),
    needed: t.uint8().default(0),
  },
  "Vote",
);
export type VoteState = SchemaType<typeof VoteState>;

/** What the whole party shares. */
export const WorldState = schema(
  {
    ...schemaSeenBy(WORLD_FIELDS, "party"),
    npcsCanBeHurt: t.boolean().default(false),
    quests: t.array(QuestState),
    questsCompleted: t.uint16().default(0),
    /** Times completed, by QuestKind. */
    questsByKind: t.map("uint16"),
    vote: t.ref(VoteState),
    run: t.ref(RunState).optional(),
    litShrines: t.array("string"),
    bossesDefeated: t.array("string"),
    /** The highest rank of level that anyone has been to. */
    reachedRank: t.uint8().default(1),
    kills: t.uint32().default(0),
    tortoisesFound: t.uint8().default(0),
    tortoiseTotal: t.uint8().default(0),
    labyrinthSeed: t.string().default(""),
    labyrinthMapSize: t.uint8().default(0),
    labyrinthEdition: t.uint8().default(0),
    /** Level ids of the Labyrinth's cleared rooms. */
    clearedRooms: t.array("string"),
    winTier: t.string<WinTier | "">().default(""),
  },
  "World",
);
export type WorldState = SchemaType<typeof WorldState>;
