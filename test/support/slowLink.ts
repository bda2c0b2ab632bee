import { once } from "node:events";
import { connect, createServer } from "node:net";

/** A TCP relay to a server on this machine that delays each direction, keeping bytes in order. */
export async function slowLink(url, delayMs: () => number) {
  const sockets = new Set();
  const relay = (from, to) => {
    sockets.add(from.setNoDelay());
    let previous = Promise.resolve();
    const later = (work) => {
      const due = new Promise((resolve) => setTimeout(resolve, delayMs()));
      previous = Promise.all([previous, due]).then(work);
    };
    from.on("data", (bytes) => later(() => void to.write(bytes)));
    from.on("close", () => later(() => void to.destroy()));
    from.on("error", () => {});
  };
  const server = createServer((near) => {
    const far = connect(Number(new URL(url).port), "127.0.0.1");
    relay(near, far);
    relay(far, near);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${server.address().port}`,
    close() {
      server.close();
      for (const socket of sockets) socket.destroy();
    },
  };
}
