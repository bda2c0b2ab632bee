import type { Server as HttpServer } from "node:http";
import { type AddressInfo, isIPv6 } from "node:net";
import { networkInterfaces } from "node:os";
import { matchMaker } from "@colyseus/core";

/** A hash of each process's address and the number of its last beat. */
const KEY = "durable:processes";
const BEAT_MS = 1000;
const MISSED_BEATS = 3;

type Seen = { value: string; misses: number };

/** The processes that share this one's presence: where each listens, and when one has gone. */
export class Processes {
  readonly #seen = new Map<string, Seen>();
  readonly #onGone: () => void;
  #timer: NodeJS.Timeout | undefined;
  #beats = 0;
  #isBeating = false;

  constructor(onGone: () => void) {
    this.#onGone = onGone;
  }

  /** Without an address, that on which the server listens, or else this machine's first. */
  announceOnceListening(http: HttpServer, address?: string): void {
    const start = () => {
      const own = address ?? addressOf(http.address() as AddressInfo);
      void this.#beat(own);
      this.#timer = setInterval(() => void this.#beat(own), BEAT_MS).unref();
    };
    if (http.listening) start();
    else http.once("listening", start);
  }

  /** Undefined for this process, and for one that is not known. */
  async addressOf(processId: string): Promise<string | undefined> {
    if (processId === matchMaker.processId) return undefined;
    const value =
      this.#seen.get(processId)?.value ?? (await matchMaker.presence.hget(KEY, processId));
    return value?.split(" ")[0];
  }

  stop(): void {
    clearInterval(this.#timer);
  }

  async #beat(address: string): Promise<void> {
    if (this.#isBeating) return;
    this.#isBeating = true;
    try {
      await matchMaker.presence.hset(KEY, matchMaker.processId, `${address} ${++this.#beats}`);
      const values = await matchMaker.presence.hgetall(KEY);
      const gone = this.#compare(values);
      if (gone.length > 0) this.#onGone();
      for (const id of gone) await matchMaker.presence.hdel(KEY, id);
    } catch {
      // The presence logs its own outages. What was known stays known.
    } finally {
      this.#isBeating = false;
    }
  }

  /** Counts our own beats and not the time, so neither a clock nor an outage makes a process gone. */
  #compare(values: Record<string, string>): string[] {
    for (const [id, value] of Object.entries(values)) {
      if (this.#seen.get(id)?.value !== value) this.#seen.set(id, { value, misses: -1 });
    }
    const gone = [...this.#seen].flatMap(([id, seen]) => (++seen.misses < MISSED_BEATS ? [] : id));
    for (const id of gone) this.#seen.delete(id);
    return gone;
  }
}

function addressOf({ address, port }: AddressInfo): string {
  const outward = Object.values(networkInterfaces())
    .flat()
    .find((each) => each?.family === "IPv4" && !each.internal);
  const host = ["0.0.0.0", "::"].includes(address) ? (outward?.address ?? "localhost") : address;
  return `${isIPv6(host) ? `[${host}]` : host}:${port}`;
}
