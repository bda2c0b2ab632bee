import type { Room } from "@colyseus/core";
import type { CheckpointChoice } from "../../engine/history.ts";
import type { RecordHeader } from "../../store/records.ts";
import type { Alarms } from "./alarms.ts";

export type RestoreCause = "restart" | "wake" | "rollback";

/** All that `durable` adds to a room, under one name so that it clashes with none of the room's. */
export interface Durable {
  /** The save's id, as the tools take it. A match has it once `onCreate` has ended. */
  readonly id: string;
  /** Whether this room carries on from a save. It is true already in `onCreate`. */
  readonly isRestored: boolean;
  readonly alarms: Alarms;
  /** Like `Math.random`, from a stream that is saved and rolled back with the room. */
  readonly random: () => number;
  /** Adds the room as it is now to its history. Resolves once that is stored. */
  checkpoint(kind?: string, label?: { place?: string; by?: string }): Promise<RecordHeader>;
  /** The checkpoints, newest first. */
  history(): Promise<RecordHeader[]>;
  /** Goes back to a checkpoint with the clients connected. Going back to `undo` reverses that. */
  rollBack(checkpoint: CheckpointChoice, options?: { by?: string }): Promise<{ undo: number }>;
  /** Resolves once every change so far is stored. Await it before telling another system. */
  flush(): Promise<void>;
}

export interface DurableMembers {
  readonly durable: Durable;
  onAlarm?(name: string, data: unknown): void | Promise<void>;
  /** The saved state is in place. Build again what follows from it, and start timers. */
  onRestore?(cause: RestoreCause): void | Promise<void>;
  /** In place of `onDispose`, when the room is to go on in another process. Nothing more is saved. */
  onSuspend?(): void | Promise<void>;
}

export type OrdinaryRoom = Room & DurableMembers;
