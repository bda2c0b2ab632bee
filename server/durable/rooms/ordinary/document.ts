import { z } from "zod";
import { SaveError } from "../../errors.ts";
import type { SavedState } from "../../schema/index.ts";
import type { Stamp } from "../../store/records.ts";

/** The layout of a `RoomDocument`. The game's own version is in its state. */
const ROOM_FORMAT = 1;

export const stampOf = (roomName: string): Stamp => ({
  format: ROOM_FORMAT,
  game: `room ${roomName}`,
});

export function roomDocumentOf(id: string, { format }: Stamp, document: unknown): RoomDocument {
  if (format <= ROOM_FORMAT) return document as RoomDocument;
  throw new SaveError("newer-format", `Save ${id} was written by a later version of the engine.`);
}

const PHASES = ["live", "closing", "asleep", "ended"] as const;
/** `closing` has been told to disconnect, and its `onDispose` has yet to finish. */
export type Phase = (typeof PHASES)[number];

export type RoomIdentity = {
  name: string;
  id: string;
  /** Only a world has one. */
  key?: string;
  /** What `onCreate` was given, less the options of `defineRoom`. */
  options: unknown;
};

export type SavedSeat = {
  /** The newest, and the one before until the client has confirmed the newest. None if it is leaving. */
  tokens: string[];
  options: unknown;
  /** Set while the room itself waits for this client to reconnect. */
  awayUntilMs?: number | "manual";
  /** The client's copy of the schema is not this version's. */
  needsHandshake?: true;
};

export type SavedAlarm = { dueMs: number; data: unknown };
export type SavedRandom = { seed: string; draws: number };

export type SavedListing = {
  metadata?: unknown;
  isPrivate: boolean;
  isUnlisted: boolean;
  isLocked: boolean;
  /** These two only if play has changed them, so that a new version's own values apply. */
  maxClients?: number | "unlimited";
  autoDispose?: boolean;
};

/** All that is saved of an ordinary room. Times ending in `Ms` are on the scale of `timeMs`. */
export type RoomDocument = {
  room: RoomIdentity & { phase: Phase; sleptAt?: number };
  state: SavedState;
  seats: Record<string, SavedSeat>;
  alarms: Record<string, SavedAlarm>;
  listing: SavedListing;
  random: SavedRandom;
  /** The room's age, without the time lost to crashes and restarts. */
  timeMs: number;
  /** Colyseus's `clock.elapsedTime`. */
  clockMs: number;
};

export const roomSummary = z.object({
  room: z.string(),
  roomId: z.string(),
  key: z.string().optional(),
  phase: z.enum(PHASES),
  /** When a sleeping world's next alarm is due, in milliseconds since 1970. */
  wakeAt: z.number().optional(),
});
/** Kept in the save's header, so that a start reads no sleeping world. */
export type RoomSummary = z.infer<typeof roomSummary>;
