import { z } from "zod";
import { DIFFICULTIES, type Difficulty, MAP_SIZES } from "../content/ids.ts";
import type { LabyrinthPlan } from "../content/levels/level.ts";
import { LIMITS } from "./limits.ts";

/** A player is whoever holds this, sent as a bearer token. Typed out, it is the recovery code. */
export const SECRET_ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ";
export const SECRET_LENGTH = 28;
export const Secret = z.string().regex(new RegExp(`^[${SECRET_ALPHABET}]{${SECRET_LENGTH}}$`));

const typedText = (what: string) =>
  z
    .string()
    .trim()
    .min(1, `${what} cannot be empty.`)
    .refine((text) => [...text].length <= LIMITS.nameCharacters, {
      error: `${what} can have at most ${LIMITS.nameCharacters} characters.`,
    })
    .regex(/^[^\p{Cc}\p{Cs}]*$/u, `${what} cannot hold control characters.`);

export const Name = typedText("A name");
export const Seed = typedText("A seed");

export const NewGameRequest = z.strictObject({
  playerName: Name,
  name: Name.optional(),
  difficulty: z.enum(DIFFICULTIES).default("NORMAL"),
  /** Counted from 0. Without it, the first free slot. */
  slot: z.int().min(0).optional(),
  labyrinthSeed: Seed.optional(),
  mapSize: z.int().min(MAP_SIZES.min).max(MAP_SIZES.max).default(MAP_SIZES.usual),
  npcsCanBeHurt: z.boolean().default(false),
});
export type NewGameRequest = z.input<typeof NewGameRequest>;

export const ContinueRequest = z.strictObject({ playerName: Name });

export const SettingsRequest = z.strictObject({
  name: Name.optional(),
  npcsCanBeHurt: z.boolean().optional(),
});
export type SettingsRequest = z.input<typeof SettingsRequest>;

/** `code` is what follows `#invite=` or `#claim=` in a link. */
export const LinkRequest = z.strictObject({ code: z.string().max(200), playerName: Name });
/** With `heroId`, the player takes that waiting hero in place of a new one. */
export const InviteRequest = LinkRequest.extend({ heroId: z.string().max(80).optional() });
export const PreviewRequest = z.strictObject({
  kind: z.enum(["invite", "claim"]),
  code: LinkRequest.shape.code,
});
export type PreviewRequest = z.infer<typeof PreviewRequest>;

/** As many secrets as fit well inside one cookie. */
export const MAX_KEPT_KEYS = 64;
export const KeptKeys = z.strictObject({ keys: z.array(Secret).max(MAX_KEPT_KEYS) });
export type KeptKeys = z.infer<typeof KeptKeys>;

/** Which tab asks for a seat, and how long ago its player chose to play there. */
const Tab = z.strictObject({ id: z.string().max(24), chosenAgoMs: z.number().min(0) });
export const SeatRequest = z.strictObject({
  protocol: z.int(),
  isRejoin: z.boolean().optional(),
  tab: Tab.optional(),
});
export type SeatRequest = z.infer<typeof SeatRequest>;
export const RestoreRequest = z.strictObject({ checkpoint: z.string().max(80) });
/** An empty name takes the name away. */
export const LabelRequest = z.strictObject({
  name: Name.or(z.literal("")).optional(),
  pinned: z.boolean().optional(),
});
export type LabelRequest = z.input<typeof LabelRequest>;
export const HandOverRequest = z.strictObject({ memberId: z.string().max(80) });

export interface ServerInfo {
  protocol: number;
  /** Changes when the server is updated; a page that sees another value reloads itself. */
  build: string;
  slots: number;
  history: HistoryLimits;
  /** What a link for another device starts with, and whether only this computer can open it. */
  linkBase: { origin: string; localOnly: boolean };
}

/** What an invite or a claim link leads to. */
export interface LinkPreview {
  gameName: string;
  ownerName: string;
  /** The asking player's hero, if they are in the party already. */
  ownName: string | null;
  /** The hero that a claim link gives. */
  heroName: string | null;
  /** Heroes that nobody plays, of which whoever is invited may take one. */
  waitingHeroes: { id: string; name: string }[];
}

export interface GameListing {
  id: string;
  name: string;
  status: "ok" | "recovered" | "damaged";
  /** Why a damaged game cannot be opened. */
  problem?: string;
  owned: boolean;
  /** Its owner has offered it to the asking player, who may take it over or decline. */
  offered: boolean;
  /** The asking player's own level and score. */
  level: string;
  levelName: string;
  score: number;
  difficulty: Difficulty;
  party: string[];
  playSeconds: number;
  /** Milliseconds since the epoch, like every time here. */
  savedAt: number;
  completed: boolean;
}

export interface GameList {
  slots: (GameListing | null)[];
  invited: GameListing[];
  deleted: (GameListing & { deletedAt: number })[];
  /** The game that Continue opens. */
  activeId: string | null;
}

export interface GameDetails extends GameListing {
  memberId: string;
  members: { id: string; name: string; colour: number; owner: boolean }[];
  /** The member to whom the game has been offered. */
  heirId: string | null;
  /** The members whose hero nobody plays yet, as after an import. */
  waitingIds: string[];
  isDailyRun?: true;
  npcsCanBeHurt: boolean;
  /** Only for the owner. `localOnly` when no other computer could open it. */
  invite: { url: string; localOnly: boolean } | null;
}

/**
 * `undo` is the game as it stood just before a load or a restart. `recovered` is one that the save
 * engine made by itself, as when the history was lost.
 */
export const CHECKPOINT_KINDS = [
  "start",
  "door",
  "shrine",
  "manual",
  "win",
  "undo",
  "restore",
  "restart",
  "recovered",
] as const;

export interface CheckpointListing {
  id: string;
  kind: (typeof CHECKPOINT_KINDS)[number];
  /** For an `undo`, what it would take back. Null for one from before that was recorded. */
  undoes: (typeof UNDOABLE)[number] | null;
  /** For a `restore`, the id of the checkpoint that was loaded. */
  from: string | null;
  place: string;
  by: string | null;
  savedAt: number;
  name: string | null;
  pinned: boolean;
  /** Whether the asking player wrote it. */
  own: boolean;
  playSeconds: number;
  /** Of the whole party. Older saves did not list their gold. */
  score: number;
  gold: number | null;
  /** Whether the asking player's hero lies dead in it. */
  fallen: boolean;
}

/** `return` is a load of the latest checkpoint. A `repair` changed what could not be read. */
export const UNDOABLE = ["restore", "return", "restart", "repair"] as const;

/** Enough to draw a checkpoint: a level and the heroes in it, with whoever wrote it first. */
export interface Scene {
  level: string;
  labyrinth: LabyrinthPlan;
  /** In subpixels. Empty if nobody has played yet. */
  heroes: { x: number; y: number; colour: number; fallen: boolean }[];
}

/** How many entries of each sort a history keeps. */
export interface HistoryLimits {
  routine: number;
  manualPerPlayer: number;
  manual: number;
  pinned: number;
  undos: number;
  returns: number;
}

export interface ImportResult {
  id: string;
  notes: string[];
}

export type ErrorCode =
  | "bad_request"
  | "unauthorized"
  | "forbidden"
  | "not_found"
  | "invalid_link"
  | "party_full"
  | "no_free_slot"
  | "damaged"
  /** The game's rules throw whenever it is opened. Loading a checkpoint may help. */
  | "broken"
  /** The server's disk is too full for another game. */
  | "no_space"
  | "outdated"
  | "too_large"
  | "rate_limited"
  /** The server is full, and the player is in line. */
  | "busy"
  | "unavailable";

export interface ErrorBody {
  code: ErrorCode;
  /** In plain words, for the player. */
  error: string;
  /** With `busy`: the player's place in line, from 1, and when to ask again in order to keep it. */
  position?: number;
  retryAfterMs?: number;
}
