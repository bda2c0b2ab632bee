import { once } from "node:events";
import { createServer, type IncomingMessage, request, type ServerResponse } from "node:http";
import { type AddressInfo, connect, type Socket } from "node:net";
import { buffer } from "node:stream/consumers";
import { pipeline } from "node:stream/promises";

/**
 * Stands for the plainest load balancer at the public URL. Requests and sockets go to the nodes in
 * turn, with no stickiness and no readiness check. Only a refused connection is tried on the next.
 */
export class Balancer {
  /** The ports that get requests. */
  readonly ports = new Set<number>();
  url = "";
  private turn = 0;
  private readonly sockets = new Set<Socket>();
  private readonly server = createServer((asked, answer) => this.passRequest(asked, answer)).on(
    "upgrade",
    (asked) => this.passSocket(asked),
  );

  static async start() {
    const balancer = new Balancer();
    await once(balancer.server.listen(0, "127.0.0.1"), "listening");
    balancer.url = `http://127.0.0.1:${(balancer.server.address() as AddressInfo).port}`;
    return balancer;
  }

  close() {
    this.server.close().closeAllConnections();
    for (const socket of this.sockets) socket.destroy();
  }

  private async connectToNext() {
    const ports = [...this.ports];
    const first = this.turn++ % ports.length;
    for (const port of [...ports.slice(first), ...ports.slice(0, first)]) {
      const socket = connect({ port, host: "127.0.0.1", noDelay: true });
      if (await once(socket, "connect").catch(() => false)) return socket;
    }
    throw new Error("No node is listening.");
  }

  private async passRequest(asked: IncomingMessage, answer: ServerResponse) {
    try {
      const [body, socket] = await Promise.all([buffer(asked), this.connectToNext()]);
      const headers = { ...asked.headers, connection: "close" };
      const { method, url: path } = asked;
      const sent = request({ method, path, headers, createConnection: () => socket });
      const [response] = await once(sent.on("error", () => {}).end(body), "response");
      const { connection: _, ...given } = response.headers;
      await pipeline(response, answer.writeHead(response.statusCode, given));
    } catch {
      answer.destroy();
    }
  }

  private async passSocket({ socket: near, url, headers }: IncomingMessage) {
    this.sockets.add(near);
    near.on("error", () => {}).on("close", () => this.sockets.delete(near));
    try {
      const far = await this.connectToNext();
      const lines = Object.entries(headers).map(([name, value]) => `${name}: ${value}\r\n`);
      far.write(`GET ${url} HTTP/1.1\r\n${lines.join("")}\r\n`);
      await Promise.all([pipeline(near, far), pipeline(far, near)]);
    } catch {
      near.destroy();
    }
  }
}
