import { fingerprintOf } from "./fingerprint.ts";

export const ROOM_NAME = "game";
export const STEPS_PER_TICK = 3;

/** Client to server. All but `input` are requests, answered with an Outcome. */
export const ClientMessage = { input: 0, act: "act", save: "save", pause: "pause" } as const;

/** Server to client. */
export const ServerMessage = { tick: 0, welcome: "welcome", notice: "notice" } as const;

export interface Welcome {
  memberId: string;
  /** Whether the `tp` action is allowed. */
  debug: boolean;
}

export interface Notice {
  /** `recovered`: the newest record was damaged. `restored`: a load or a restart. */
  kind: "info" | "reward" | "refused" | "checkpoint" | "recovered" | "restored" | "call";
  text: string;
  /** Who made a call, and where they stood. */
  from?: { memberId: string; level: string; x: number; y: number };
}

/** Close codes after which a client must not rejoin by itself. */
export const FinalClose = {
  otherTab: 4101,
  removed: 4102,
  deleted: 4103,
  partyFull: 4104,
} as const;

/** Raise it when a message changes its meaning or its JSON. Other changes are noticed by themselves. */
const EDITION = 4;

/** A page plays only on a server whose number is the same. */
export const PROTOCOL_VERSION = fingerprintOf([
  EDITION,
  STEPS_PER_TICK,
  ClientMessage,
  ServerMessage,
  FinalClose,
]);
