import type { IncomingMessage } from "node:http";
import type { Socket } from "node:net";
import { type Client, CloseCode } from "@colyseus/core";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { WebSocket } from "ws";
import { LIMITS } from "../../shared/protocol/limits.ts";

const FINAL_BINARY_FRAME = 0x82;
/** The longest message whose length fits in the frame's second byte. */
const SHORT_MESSAGE_BYTES = 125;

export class GameSocket extends WebSocket {
  wire: Socket | undefined;

  /**
   * Colyseus decodes a message's header outside any `try`, so a cut-off one would stop the process.
   * Here it is that one client's disconnect.
   */
  override emit(event: string | symbol, ...values: unknown[]): boolean {
    if (event !== "message") return super.emit(event, ...values);
    try {
      return super.emit(event, ...values);
    } catch {
      this.close(CloseCode.WITH_ERROR, "Malformed message.");
      return true;
    }
  }

  /**
   * Sends a copy, so the caller may reuse its buffer. ws would write a header and a body through a
   * corked stream, which costs a third more than one write, and writes are most of a server's work.
   */
  sendPatch(bytes: Uint8Array): void {
    if (this.readyState !== WebSocket.OPEN) return;
    if (!this.wire || bytes.length > SHORT_MESSAGE_BYTES) {
      this.send(Buffer.from(bytes));
      return;
    }
    const frame = Buffer.allocUnsafe(2 + bytes.length);
    frame[0] = FINAL_BINARY_FRAME;
    frame[1] = bytes.length;
    frame.set(bytes, 2);
    this.wire.write(frame);
  }
}

export const socketOf = (client: Client) => client.ref as unknown as GameSocket;

/** Colyseus's WebSocket transport with our sockets. It is attached to a server later. */
export class GameTransport extends WebSocketTransport {
  constructor() {
    super({ noServer: true, WebSocket: GameSocket, maxPayload: LIMITS.messageBytes });
    this.wss.prependListener("connection", (socket: GameSocket, request: IncomingMessage) => {
      socket.wire = request.socket;
    });
  }
}
