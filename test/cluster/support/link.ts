import { once } from "node:events";
import { type AddressInfo, connect, createServer, type Socket } from "node:net";

type Pair = { near: Socket; far: Socket; heldBack?: Buffer[] };

/** The network between a node and a service on loopback, which a test can cut. */
export class Link {
  private readonly pairs = new Set<Pair>();
  private readonly server = createServer((near) => this.carry(near));
  private isRefusing = false;
  private port = 0;
  /** The service's URL, by way of this link. */
  url = "";

  static async to(serviceUrl: string) {
    const link = new Link();
    const url = new URL(serviceUrl);
    link.port = Number(url.port);
    await once(link.server.listen(0, "127.0.0.1"), "listening");
    url.port = `${(link.server.address() as AddressInfo).port}`;
    link.url = url.href;
    return link;
  }

  /** The connections of this moment carry nothing more, and neither end is told. */
  silence() {
    for (const pair of this.pairs) pair.heldBack ??= [];
  }

  /** Whether a silenced connection has been sent these bytes. */
  isHolding(text: string) {
    return [...this.pairs].some(({ heldBack = [] }) => Buffer.concat(heldBack).includes(text));
  }

  /** The node sees its silenced connections fail, while what it sent is still on its way. */
  failSilenced() {
    for (const { near, heldBack } of this.pairs) if (heldBack) near.destroy();
  }

  /** What was on its way arrives. Resolves once the service has dealt with it. */
  async deliverLate() {
    const late = [...this.pairs].filter(({ heldBack, far }) => heldBack && !far.destroyed);
    await Promise.all(
      late.map(({ far, heldBack = [] }) => once(far.end(Buffer.concat(heldBack)), "close")),
    );
  }

  refuse() {
    this.isRefusing = true;
    for (const { near } of this.pairs) near.destroy();
  }

  /** Carries new connections again, to another port if one is given. */
  mend(port = this.port) {
    this.isRefusing = false;
    this.port = port;
  }

  close() {
    this.server.close();
    for (const { near, far } of this.pairs) for (const socket of [near, far]) socket.destroy();
  }

  private carry(near: Socket) {
    if (this.isRefusing) return void near.destroy();
    const far = connect(this.port, "127.0.0.1");
    const pair: Pair = { near, far };
    this.pairs.add(pair);
    near.on("data", (chunk) => (pair.heldBack ? pair.heldBack.push(chunk) : far.write(chunk)));
    far.on("data", (chunk) => pair.heldBack || near.write(chunk));
    near.on("error", () => {}).on("close", () => pair.heldBack || far.destroy());
    far.on("error", () => {}).on("close", () => pair.heldBack || near.end());
    for (const socket of [near, far]) socket.setNoDelay();
  }
}
