import { ClientState, type Room } from "@colyseus/core";
import type { SaveSource } from "../../engine/source.ts";
import { JsonMirror } from "../../schema/index.ts";
import { copyJson, diffInto } from "../../store/diff.ts";
import { applyEdits, type Edit } from "../../store/edits.ts";
import type { AlarmClock } from "./alarms.ts";
import type { Phase, RoomDocument, RoomIdentity, RoomSummary } from "./document.ts";
import { Listing } from "./listing.ts";
import type { DurableOptions } from "./options.ts";
import type { RandomStream } from "./randomStream.ts";
import { RoomState } from "./roomState.ts";
import type { RoomTime } from "./roomTime.ts";
import type { Seats } from "./seats.ts";

/** While anything counts down, a crash gives it at most about this much more time. */
const HEARTBEAT_MS = 1000;

export type RoomParts = {
  room: Room;
  options: DurableOptions;
  seats: Seats;
  alarms: AlarmClock;
  random: RandomStream;
  time: RoomTime;
};

/** A room as a `RoomDocument`: what has changed in it, and the way back. Made straight after `onCreate`. */
export class RoomSource implements SaveSource {
  readonly state: RoomState;
  readonly #parts: RoomParts;
  readonly #identity: RoomIdentity;
  readonly #listing: Listing;
  #mirror = new JsonMirror({});
  #summary: RoomSummary;
  #repairs: string[] = [];
  /** The save as it was opened, until the first edits are taken. */
  #restored: RoomDocument | undefined;
  /** The first edits set every part afresh. */
  #pending: Edit[] = [[[], { seats: {}, alarms: {} }]];
  #taken: { listing?: unknown; draws?: number; timeMs?: number; clockMs?: number } = {};
  #isFrozen = false;

  constructor(parts: RoomParts, identity: RoomIdentity) {
    this.#parts = parts;
    this.#identity = identity;
    this.#listing = new Listing(parts.room);
    this.state = new RoomState(parts.room, parts.seats, parts.options);
    this.#summary = this.enter("live");
  }

  /** The whole document of a room that has no save yet. Edits then follow from it. */
  begin(): unknown {
    return applyEdits({}, copyJson(this.takeEdits(), []) as Edit[]);
  }

  enter(phase: Phase): RoomSummary {
    const { name, id, key } = this.#identity;
    const sleptAt = phase === "asleep" ? Date.now() : undefined;
    const wakeAt = (sleptAt ?? Infinity) + this.#parts.alarms.soonestMs();
    const summary = {
      room: name,
      roomId: id,
      key,
      phase,
      wakeAt: Number.isFinite(wakeAt) ? wakeAt : undefined,
    };
    this.#pending.push([["room"], copyJson({ ...this.#identity, phase, sleptAt }, [])]);
    this.noteTime();
    this.#summary = summary;
    return summary;
  }

  /** Makes the next edits carry the time, even if nothing else has changed. */
  noteTime(): void {
    this.#taken.timeMs = undefined;
  }

  takeEdits(isThorough = false): Edit[] {
    const edits = this.#pending;
    this.#pending = [];
    if (!this.#isFrozen) this.#collect(edits, isThorough);
    if (this.#restored) return this.#sinceRestored(edits);
    this.#mirror.apply(edits);
    return edits;
  }

  snapshot(): Buffer | Promise<Buffer> {
    return this.#mirror.snapshot();
  }

  summary(): RoomSummary {
    return this.#summary;
  }

  takeRepairs(): string[] {
    return this.#repairs.splice(0);
  }

  /** What has changed until now is the last that is saved. */
  freeze(): void {
    if (this.#isFrozen) return;
    this.noteTime();
    try {
      const edits: Edit[] = [];
      this.#collect(edits, true);
      this.#pending = this.#pending.concat(copyJson(edits, []) as Edit[]);
    } finally {
      this.stop();
    }
  }

  /** No further change is looked for. */
  stop(): void {
    this.#isFrozen = true;
    this.state.stop();
  }

  /** Puts a save into a room that has just run `onCreate`. */
  restore(saved: RoomDocument): void {
    const { room, seats, alarms, random, time } = this.#parts;
    const { sleptAt } = saved.room;
    const seatCount = Object.keys(saved.seats).length;
    const { isSameSchema, ...returned } = this.state.restore(saved.state, seatCount > 0);
    this.#mirror = new JsonMirror(saved);
    if (isSameSchema) this.#restored = saved;
    else this.#repairs.push("The save is brought to this version's schema.");
    time.nowMs = saved.timeMs + (sleptAt === undefined ? 0 : Math.max(0, Date.now() - sleptAt));
    room.clock.elapsedTime = saved.clockMs;
    alarms.restore(saved.alarms, time.nowMs);
    random.restore(saved.random);
    seats.restore({ ...returned, saved: saved.seats }, isSameSchema);
    // Nobody is left in a sleeping world to unlock it.
    const isLocked = saved.listing.isLocked && sleptAt === undefined;
    this.#listing.restore({ ...saved.listing, isLocked }, seatCount);
  }

  /** Takes the live room back. No patch may be pending. */
  rollBack(saved: RoomDocument): void {
    const { room, seats, alarms, random } = this.#parts;
    const returned = this.state.rollBack(saved.state);
    alarms.restore(saved.alarms, saved.timeMs);
    random.restore(saved.random);
    this.#taken.draws = undefined;
    for (const client of room.clients) {
      if (client.state === ClientState.JOINED) this.state.catchUp(client);
    }
    seats.reconcile({ ...returned, saved: saved.seats });
  }

  /** Nearly all of a restored room is stored already, and a large world would be written at each wake. */
  #sinceRestored(whole: Edit[]): Edit[] {
    const edits: Edit[] = [];
    this.#mirror = new JsonMirror(diffInto(this.#restored, applyEdits({}, whole), [], edits));
    this.#restored = undefined;
    return edits;
  }

  #collect(edits: Edit[], isThorough: boolean): void {
    const { room, seats, alarms, random, time } = this.#parts;
    const taken = this.#taken;
    for (const edit of this.state.takeEdits(isThorough)) edits.push(edit);
    seats.changes.takeEdits(edits);
    alarms.changes.takeEdits(edits);
    taken.listing = diffInto(taken.listing, this.#listing.toSaved(), ["listing"], edits);
    if (taken.draws !== random.draws) edits.push([["random"], random.toSaved()]);
    taken.draws = random.draws;

    if (taken.timeMs === undefined || alarms.size > 0 || seats.isAnyAway) {
      const timeMs = time.nowMs;
      if (edits.length > 0 || timeMs - (taken.timeMs ?? -Infinity) >= HEARTBEAT_MS) {
        edits.push([["timeMs"], timeMs]);
        taken.timeMs = timeMs;
      }
    }
    const clockMs = room.clock.elapsedTime;
    if (edits.length > 0 && taken.clockMs !== clockMs) {
      edits.push([["clockMs"], clockMs]);
      taken.clockMs = clockMs;
    }
  }
}
