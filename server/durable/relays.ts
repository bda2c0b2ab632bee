import type { IncomingMessage } from "node:http";
import { connect } from "node:net";
import type { Duplex } from "node:stream";

const CONNECT_TIMEOUT_MS = 1000;
/** A socket is relayed once, so that a wrong address cannot send it round in a circle. */
const RELAYED_HEADER = "durable-relayed";

export type Relay = { readonly roomId: string; cut(): void };

export const wasRelayed = ({ headers }: IncomingMessage): boolean => RELAYED_HEADER in headers;

/** Answers an upgrade request with an HTTP status, such as "503 Service Unavailable". */
export function refuseUpgrade(socket: Duplex, status: string): void {
  socket.on("error", () => socket.destroy());
  socket.end(`HTTP/1.1 ${status}\r\nConnection: close\r\n\r\n`, () => socket.destroy());
}

/** Carries sockets to the process that has their room, byte for byte. */
export class Relays implements Iterable<Relay> {
  readonly #open = new Set<Relay>();

  get size(): number {
    return this.#open.size;
  }

  [Symbol.iterator](): Iterator<Relay> {
    return this.#open.values();
  }

  /** Takes over an upgrade request that nothing has answered. `address` is `host:port`. */
  carry(request: IncomingMessage, address: string, roomId: string): void {
    const near = request.socket;
    const { hostname, port } = new URL(`http://${address}`);
    const far = connect({ host: hostname.replace(/^\[|\]$/g, ""), port: Number(port || 80) });
    const relay = { roomId, cut: () => far.destroy() };
    this.#open.add(relay);

    let isConnected = false;
    const timeout = setTimeout(relay.cut, CONNECT_TIMEOUT_MS);
    far.once("connect", () => {
      isConnected = true;
      clearTimeout(timeout);
      far.setNoDelay().write(headOf(request), "latin1");
      near.setNoDelay().pipe(far).pipe(near);
    });
    far.on("error", relay.cut).once("close", () => {
      clearTimeout(timeout);
      this.#open.delete(relay);
      if (isConnected) near.destroySoon();
      else refuseUpgrade(near, "503 Service Unavailable");
    });
    near.on("error", relay.cut).once("close", relay.cut);
  }
}

function headOf({ url, rawHeaders }: IncomingMessage): string {
  const headers = rawHeaders.map((text, index) => (index % 2 === 0 ? `${text}: ` : `${text}\r\n`));
  return `GET ${url} HTTP/1.1\r\n${headers.join("")}${RELAYED_HEADER}: 1\r\n\r\n`;
}
