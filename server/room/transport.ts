import { CloseCode } from "@colyseus/core";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { WebSocket } from "ws";
import { LIMITS } from "../../shared/protocol/limits.ts";
import { Channel } from "./channel.ts";

export class GameSocket extends WebSocket {
  // Set by the transport, before anything is read.
  channel!: Channel;

  /**
   * Colyseus decodes a message's header outside any `try`, so a cut-off one would stop the process.
   * Here it is that one client's disconnect.
   */
  override emit(event: string | symbol, ...values: unknown[]): boolean {
    if (event !== "message") return super.emit(event, ...values);
    const bytes = values[0] as Buffer;
    try {
      return this.channel.takeMessage(bytes, 0, bytes.length) || super.emit(event, ...values);
    } catch {
      this.refuse("Malformed message.");
      return true;
    }
  }

  override close(code?: number, reason?: string | Buffer): void {
    this.channel.isOpen = false;
    super.close(code, reason);
  }

  /** A client that ignores the close is heard no more. */
  refuse(reason: string): void {
    this.channel.readInput = undefined;
    this.removeAllListeners("message").close(CloseCode.WITH_ERROR, reason);
  }
}

/** Colyseus's WebSocket transport with our sockets. It is attached to a server later. */
export class GameTransport extends WebSocketTransport {
  constructor() {
    super({ noServer: true, WebSocket: GameSocket, maxPayload: LIMITS.messageBytes });
    const upgrade = this.wss.handleUpgrade.bind(this.wss);
    this.wss.handleUpgrade = (request, accepted, head, onOpen) => {
      let opened: GameSocket | undefined;
      const channel = new Channel(accepted, head.length === 0, (reason) => opened?.refuse(reason));
      upgrade(request, channel.wire.socket, head, (socket) => {
        opened = Object.assign(socket as GameSocket, { channel });
        onOpen(socket, request);
      });
    };
  }
}
