import type { IncomingMessage } from "node:http";
import type { Socket } from "node:net";
import { CloseCode, Protocol } from "@colyseus/core";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { WebSocket } from "ws";
import { LIMITS } from "../../shared/protocol/limits.ts";
import { ClientMessage } from "../../shared/protocol/messages.ts";

const FINAL_BINARY_FRAME = 0x82;
/** The longest message whose length fits in the frame's second byte. */
const SHORT_MESSAGE_BYTES = 125;

export class GameSocket extends WebSocket {
  wire: Socket | undefined;
  /** Gets the input packets, which are nearly all messages, without Colyseus's dispatch. */
  onInput: ((bytes: Uint8Array) => void) | undefined;
  private messageCount = 0;
  private countedSinceMs = performance.now();

  /**
   * Colyseus decodes a message's header outside any `try`, so a cut-off one would stop the process.
   * Here it is that one client's disconnect.
   */
  override emit(event: string | symbol, ...values: unknown[]): boolean {
    if (event !== "message") return super.emit(event, ...values);
    if (this.isFlooding())
      return this.refuse(`Over ${LIMITS.messagesPerSecond} messages a second.`);
    const bytes = values[0] as Buffer;
    const isInput = bytes[0] === Protocol.ROOM_DATA_BYTES && bytes[1] === ClientMessage.input;
    try {
      if (!isInput) return super.emit(event, ...values);
      this.onInput?.(bytes.subarray(2));
      return true;
    } catch {
      return this.refuse("Malformed message.");
    }
  }

  /**
   * Sends a copy, so the caller may reuse its buffer. ws would write a header and a body through a
   * corked stream, which costs a third more than one write, and a write is a tick's largest cost.
   */
  sendPatch(bytes: Uint8Array): void {
    if (this.readyState !== WebSocket.OPEN) return;
    if (!this.wire || bytes.length > SHORT_MESSAGE_BYTES) {
      this.send(Buffer.from(bytes));
    } else {
      const frame = Buffer.allocUnsafe(2 + bytes.length);
      frame[0] = FINAL_BINARY_FRAME;
      frame[1] = bytes.length;
      frame.set(bytes, 2);
      this.wire.write(frame);
    }
    // Nothing else bounds what is queued for a client that has stopped reading.
    if ((this.wire?.writableLength ?? 0) > LIMITS.queuedBytes) this.terminate();
  }

  private isFlooding(): boolean {
    if (++this.messageCount <= LIMITS.messagesPerSecond) return false;
    const nowMs = performance.now();
    if (nowMs - this.countedSinceMs < 1000) return true;
    this.messageCount = 1;
    this.countedSinceMs = nowMs;
    return false;
  }

  /** A client that ignores the close is heard no more. */
  private refuse(reason: string): boolean {
    this.onInput = undefined;
    this.removeAllListeners("message").close(CloseCode.WITH_ERROR, reason);
    return true;
  }
}

/** Colyseus's WebSocket transport with our sockets. It is attached to a server later. */
export class GameTransport extends WebSocketTransport {
  constructor() {
    super({ noServer: true, WebSocket: GameSocket, maxPayload: LIMITS.messageBytes });
    this.wss.prependListener("connection", (socket: GameSocket, request: IncomingMessage) => {
      socket.wire = request.socket;
    });
  }
}
