import { once } from "node:events";
import { createServer, request } from "node:http";
import type { AddressInfo } from "node:net";
import { buffer } from "node:stream/consumers";
import { pipeline } from "node:stream/promises";

/** Stands for a load balancer at the public URL. Sockets go straight to the nodes. */
export class RoundRobin {
  /** The ports that get requests. A real balancer's health check would keep this up to date. */
  readonly ports = new Set<number>();
  url = "";
  private turn = 0;
  private readonly server = createServer(async (asked, answer) => {
    const { method, url: path, headers } = asked;
    const body = await buffer(asked).catch(() => undefined);
    const ports = [...this.ports];
    const first = this.turn++ % ports.length;
    for (const port of [...ports.slice(first), ...ports.slice(0, first)]) {
      try {
        const target = { host: "127.0.0.1", port, method, path, headers, agent: false };
        const [response] = await once(request(target).end(body), "response");
        return await pipeline(response, answer.writeHead(response.statusCode, response.headers));
      } catch (error) {
        // Only a request that never arrived is safe to put to the next node.
        if ((error as NodeJS.ErrnoException).code !== "ECONNREFUSED") break;
      }
    }
    answer.destroy();
  });

  static async start() {
    const proxy = new RoundRobin();
    await once(proxy.server.listen(0, "127.0.0.1"), "listening");
    proxy.url = `http://127.0.0.1:${(proxy.server.address() as AddressInfo).port}`;
    return proxy;
  }

  close() {
    this.server.close().closeAllConnections();
  }
}
