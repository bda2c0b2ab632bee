import type { Duplex } from "node:stream";
import { Protocol } from "@colyseus/core";
import { LIMITS } from "../../shared/protocol/limits.ts";
import { ClientMessage, ServerMessage } from "../../shared/protocol/messages.ts";
import type { MoveList } from "../../shared/protocol/moves.ts";
import { encodeTick, type Sync } from "../../shared/protocol/tick.ts";
import {
  endOfShortFrame,
  headerBytesFor,
  isBinaryFrame,
  MESSAGE_START,
  toggleMask,
  writeHeader,
} from "./frames.ts";
import { Wire } from "./wire.ts";

/** Colyseus's code, and the message's type. */
const PREFIX_BYTES = 2;
/** Leaves room before the message for any header. */
const TICK_START = 10;
// Holds the moves of thousands. Every send is over before the next begins, so all can share it.
const outgoing = Buffer.allocUnsafeSlow(64 * 1024);
const cursor = { offset: 0 };

/** Returns false for bytes that no client of ours would send. */
export type InputReader = (bytes: Uint8Array, start: number, end: number) => boolean;

/**
 * One client's input and ticks, which are nearly all messages, between the wire and the room. They
 * are ordinary Colyseus messages, but pass through neither ws nor Colyseus's dispatch.
 */
export class Channel {
  readonly wire: Wire;
  readInput: InputReader | undefined;
  /** No message may follow a close frame. */
  isOpen = true;
  private messageCount = 0;
  private countedSinceMs = performance.now();

  constructor(
    accepted: Duplex,
    /** Lost for good with the first frame that is long or in pieces. ws then reads them all. */
    private knowsFrameStart: boolean,
    private readonly refuse: (reason: string) => void,
  ) {
    this.wire = new Wire(accepted, (length, bytes) => this.onRead(bytes, length));
  }

  /** Returns false for a message that is Colyseus's to handle. */
  takeMessage(bytes: Uint8Array, start: number, end: number): boolean {
    if (this.isFlooding()) this.refuse(`Over ${LIMITS.messagesPerSecond} messages a second.`);
    else if (!isInput(bytes, start, end)) return false;
    else if (this.readInput?.(bytes, start + PREFIX_BYTES, end) === false) {
      this.refuse("Malformed message.");
    }
    return true;
  }

  /** A write is a tick's largest cost, so its patch goes in the same one. */
  sendTick(sync: Sync | undefined, moves: MoveList | undefined, patch?: Uint8Array): void {
    if (!this.isOpen) return;
    outgoing[TICK_START] = Protocol.ROOM_DATA_BYTES;
    outgoing[TICK_START + 1] = ServerMessage.tick;
    cursor.offset = TICK_START + PREFIX_BYTES;
    encodeTick(outgoing, cursor, sync, moves, patch !== undefined);
    const length = cursor.offset - TICK_START;
    const start = TICK_START - headerBytesFor(length);
    writeHeader(outgoing, start, length);
    const end = patch ? writeHeader(outgoing, cursor.offset, patch.length) : cursor.offset;
    if (patch && end + patch.length <= outgoing.length) {
      outgoing.set(patch, end);
      this.wire.write(outgoing, start, end + patch.length);
      return;
    }
    this.wire.write(outgoing, start, end);
    if (patch) this.wire.write(patch, 0, patch.length);
  }

  private onRead(bytes: Buffer, length: number): void {
    for (let at = 0; at < length; ) {
      const end = this.knowsFrameStart ? endOfShortFrame(bytes, at, length) : undefined;
      if (end === undefined) {
        this.knowsFrameStart = false;
        this.wire.passOn(bytes, at, length);
        return;
      }
      toggleMask(bytes, at, end);
      if (isBinaryFrame(bytes, at) && isInput(bytes, at + MESSAGE_START, end)) {
        if (this.isOpen) this.takeMessage(bytes, at + MESSAGE_START, end);
      } else {
        toggleMask(bytes, at, end);
        this.wire.passOn(bytes, at, end);
      }
      at = end;
    }
  }

  private isFlooding(): boolean {
    if (++this.messageCount <= LIMITS.messagesPerSecond) return false;
    const nowMs = performance.now();
    if (nowMs - this.countedSinceMs < 1000) return true;
    this.messageCount = 1;
    this.countedSinceMs = nowMs;
    return false;
  }
}

const isInput = (bytes: Uint8Array, start: number, end: number): boolean =>
  end - start >= PREFIX_BYTES &&
  bytes[start] === Protocol.ROOM_DATA_BYTES &&
  bytes[start + 1] === ClientMessage.input;
