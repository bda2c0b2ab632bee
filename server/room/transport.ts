import type { IncomingMessage } from "node:http";
import { CloseCode } from "@colyseus/core";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { WebSocket } from "ws";
import { LIMITS } from "../../shared/protocol/limits.ts";
import { Channel, type ChannelListener } from "./channel.ts";

/** What Colyseus takes for a ws socket. Its messages go through a channel, both ways. */
export class GameSocket extends WebSocket implements ChannelListener {
  // Set by the transport, before anything is read.
  channel!: Channel;

  override emit(event: string | symbol, ...values: unknown[]): boolean {
    if (event !== "message") return super.emit(event, ...values);
    const message = values[0] as Buffer;
    this.channel.receive(message, 0, message.length);
    return true;
  }

  onMessage(message: Buffer): void {
    super.emit("message", message, true);
  }

  refuse(reason: string): void {
    this.close(CloseCode.WITH_ERROR, reason);
  }

  override send(...call: [message: unknown, options?: unknown, onSent?: unknown]): void {
    const [message, , onSent] = call;
    if (message instanceof Uint8Array && !onSent) this.channel.send(message);
    else Reflect.apply(super.send, this, call);
  }

  /** A client that sends input has no need to be asked. */
  override ping(...call: Parameters<WebSocket["ping"]>): void {
    if (this.channel.wasHeard) this.emit("pong");
    else super.ping(...call);
    this.channel.wasHeard = false;
  }

  override close(code?: number, reason?: string | Buffer): void {
    this.channel.isOpen = false;
    super.close(code, reason);
  }
}

const SOCKET_OPTIONS = {
  noServer: true,
  WebSocket: GameSocket,
  maxPayload: LIMITS.messageBytes,
  // A client that is sent away and does not answer would hold its descriptor for 30 s.
  closeTimeout: 2000,
};

/** Colyseus's WebSocket transport with our sockets. It is attached to a server later. */
export class GameTransport extends WebSocketTransport {
  constructor() {
    super(SOCKET_OPTIONS);
    const upgrade = this.wss.handleUpgrade.bind(this.wss);
    this.wss.handleUpgrade = (request, accepted, head, onOpen) => {
      const channel = new Channel(accepted, head.length === 0);
      upgrade(request, channel.wire.socket, head, (socket) => {
        channel.listener = Object.assign(socket as GameSocket, { channel });
        onOpen(socket, request);
      });
    };
  }

  onSocket(listener: (socket: WebSocket, request: IncomingMessage) => void): void {
    this.wss.on("connection", listener);
  }
}
