// What goes into a tick and what comes out. All of it is plain JSON, so a list of commands is a replay.
import type { Action, Outcome } from "../../shared/protocol/actions.ts";
import type { InputPacket } from "../../shared/protocol/input.ts";
import type { Notice } from "../../shared/protocol/messages.ts";

export type Command =
  | { type: "join"; memberId: string }
  /** The character, and the fight that it leaves, wait in the save as they are. */
  | { type: "leave"; memberId: string }
  /** Forgets a member's character, online or not. Its belongings drop where it stood. */
  | { type: "expel"; memberId: string }
  | { type: "input"; memberId: string; packet: InputPacket; arrivalStep: number }
  | { type: "act"; memberId: string; action: Action }
  | { type: "save"; memberId: string }
  /** The game stops only while its one player wants it to. */
  | { type: "pause"; memberId: string; wanted: boolean }
  | { type: "settings"; npcsCanBeHurt: boolean; ownerId?: string };

export interface Checkpoint {
  kind: "door" | "shrine" | "win" | "manual";
  memberId: string;
  place: string;
}

/** A load that the party has agreed to, and the member who asked for it. */
export interface AgreedLoad {
  checkpoint: string;
  memberId: string;
}

export interface AddressedNotice {
  /** Null for the whole party. */
  memberId: string | null;
  notice: Notice;
}

export interface TickResult {
  /** One for each command, in order. */
  outcomes: Outcome[];
  notices: readonly AddressedNotice[];
  /** To be written from the game as the tick left it. All requests to save share one. */
  checkpoints: readonly Checkpoint[];
  /** Whether anything changed that a player would mind losing: not just position, health or timers. */
  progress: boolean;
  load?: AgreedLoad;
  /** Lines for the server's log. */
  remarks?: readonly string[];
}
