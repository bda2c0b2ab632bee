import type { Duplex } from "node:stream";
import { Protocol } from "@colyseus/core";
import { LIMITS } from "../../shared/protocol/limits.ts";
import { ClientMessage, ServerMessage } from "../../shared/protocol/messages.ts";
import type { MoveList } from "../../shared/protocol/moves.ts";
import { encodeTick, type Sync } from "../../shared/protocol/tick.ts";
import type { FrameGate, Outlet } from "./frameGate.ts";
import {
  endOfShortFrame,
  headerBytesFor,
  isBinaryFrame,
  MAX_HEADER_BYTES,
  MESSAGE_START,
  unmask,
  writeHeader,
} from "./frames.ts";
import { Wire } from "./wire.ts";

/** Colyseus's code, and the message's type. */
const PREFIX_BYTES = 2;
// Holds the moves of thousands. Every send is over before the next begins, so all can share it.
const outgoing = Buffer.allocUnsafeSlow(64 * 1024);
const cursor = { offset: 0 };

/** Returns false for bytes that no client of ours would send. */
export type InputReader = (bytes: Uint8Array, start: number, end: number) => boolean;

export interface ChannelListener {
  /** Any message but input. */
  onMessage(message: Buffer): void;
  refuse(reason: string): void;
}

/**
 * One client's messages, framed and unframed here because ws's streams would cost more than the
 * game does. ws keeps the handshake, control frames, and whatever is long or comes in pieces.
 */
export class Channel implements Outlet {
  readonly wire: Wire;
  /** No message may follow a close frame. */
  isOpen = true;
  /** That of the room, once the client has joined one. */
  gate: FrameGate | undefined;
  canReadPatches = false;
  readInput: InputReader | undefined;
  listener: ChannelListener | undefined;
  /** Set by every message, for whoever checks that the client is alive to clear. */
  wasHeard = false;
  private messageCount = 0;
  private countedSinceMs = performance.now();

  constructor(
    accepted: Duplex,
    /** Lost for good with the first frame that is long or in pieces. ws then reads them all. */
    private knowsFrameStart: boolean,
  ) {
    this.wire = new Wire(accepted, (length, bytes) => this.onRead(bytes, length));
  }

  receive(bytes: Buffer, start: number, end: number): void {
    if (!this.isOpen) return;
    this.wasHeard = true;
    if (this.isFlooding()) {
      this.listener?.refuse(`Over ${LIMITS.messagesPerSecond} messages a second.`);
    } else if (!this.deliver(bytes, start, end)) this.listener?.refuse("Malformed message.");
  }

  send(message: Uint8Array): void {
    if (!this.isOpen) return;
    this.sendAfter(0, 0, message);
    this.canReadPatches ||= message[0] === Protocol.ROOM_STATE;
  }

  sendAhead(message: Uint8Array): void {
    const headerEnd = writeHeader(outgoing, 0, message.length);
    this.release(Buffer.concat([outgoing.subarray(0, headerEnd), message]));
  }

  /** What was held for a client who has since been sent away is dropped. */
  release(frames: Buffer): void {
    if (this.isOpen) this.wire.write(frames, 0, frames.length);
  }

  /** A write is a tick's largest cost, so its patch goes in the same one. */
  sendTick(sync: Sync | undefined, moves: MoveList | undefined, patch?: Uint8Array): void {
    if (!this.isOpen) return;
    outgoing[MAX_HEADER_BYTES] = Protocol.ROOM_DATA_BYTES;
    outgoing[MAX_HEADER_BYTES + 1] = ServerMessage.tick;
    cursor.offset = MAX_HEADER_BYTES + PREFIX_BYTES;
    encodeTick(outgoing, cursor, sync, moves, patch !== undefined);
    const length = cursor.offset - MAX_HEADER_BYTES;
    const start = MAX_HEADER_BYTES - headerBytesFor(length);
    writeHeader(outgoing, start, length);
    if (patch) this.sendAfter(start, cursor.offset, patch);
    else this.write(outgoing, start, cursor.offset);
  }

  /** Sends the frames that lie ready in `outgoing`, and one more. */
  private sendAfter(start: number, end: number, message: Uint8Array): void {
    const headerEnd = writeHeader(outgoing, end, message.length);
    const fits = headerEnd + message.length <= outgoing.length;
    if (fits) outgoing.set(message, headerEnd);
    this.write(outgoing, start, fits ? headerEnd + message.length : headerEnd);
    if (!fits) this.write(message, 0, message.length);
  }

  private write(bytes: Uint8Array, start: number, end: number): void {
    if (this.gate?.isHolding) this.gate.hold(this, Buffer.from(bytes.subarray(start, end)));
    else this.wire.write(bytes, start, end);
  }

  private onRead(bytes: Buffer, length: number): void {
    for (let at = 0; at < length; ) {
      const frameEnd = this.knowsFrameStart ? endOfShortFrame(bytes, at, length) : undefined;
      this.knowsFrameStart = frameEnd !== undefined;
      const end = frameEnd ?? length;
      if (this.knowsFrameStart && isBinaryFrame(bytes, at)) {
        unmask(bytes, at, end);
        this.receive(bytes, at + MESSAGE_START, end);
      } else this.wire.passOn(bytes, at, end);
      at = end;
    }
  }

  /**
   * Colyseus decodes a message's header outside any `try`, so a cut-off one would stop the process.
   * Here a throw is that one client's disconnect.
   */
  private deliver(bytes: Buffer, start: number, end: number): boolean {
    try {
      if (isInput(bytes, start, end))
        return this.readInput?.(bytes, start + PREFIX_BYTES, end) ?? true;
      this.listener?.onMessage(Buffer.from(bytes.subarray(start, end)));
      return true;
    } catch {
      return false;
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
