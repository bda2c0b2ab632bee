import { type Client, CloseCode } from "@colyseus/core";
import { intercept } from "../intercept.ts";

/** What a held frame costs besides its bytes: a buffer's header and a closure. */
const FRAME_OVERHEAD_BYTES = 256;
/** A burst past the limit is no trouble as long as the store keeps up. */
const STALL_MS = 1000;

/** Runs `send` once all that has changed so far is stored. Calls are run in order. */
export type WhenStored = (send: () => void) => void;

/** Holds all that a room sends, and its closing of a connection, until the changes before are stored. */
export class FrameGate {
  /** Each connection's own way to close, which does not wait. */
  readonly #closers = new Map<Client, Client["leave"]>();
  readonly #dismissed = new WeakSet<Client>();
  #heldBytes = 0;
  #movedAt = 0;

  /** Without it, nothing more will be stored, and so nothing more is sent. */
  whenStored: WhenStored | undefined;

  constructor(
    private readonly maxHeldBytes: number,
    private readonly onOverflow: () => void,
  ) {}

  guard(client: Client): void {
    this.#closers.set(client, client.leave.bind(client));
    client.ref.once("close", () => this.#closers.delete(client));
    // The encoder writes its next frame over this one, hence the copies.
    intercept(client, "raw", (raw, data, options, onSent) => {
      const frame = Buffer.from(data);
      this.#hold(frame.length, () => raw(frame, options, onSent));
    });
    if (client.rawUnreliable) {
      intercept(client, "rawUnreliable", (raw, data) => {
        const frame = Buffer.from(data);
        this.#hold(frame.length, () => raw(frame));
      });
    }
    intercept(client, "leave", (leave, ...reasons) => {
      this.#dismissed.add(client);
      this.#hold(0, () => leave(...reasons));
    });
  }

  /** Whether the room has called `client.leave()`, be the connection closed yet or not. */
  hasDismissed(client: Client): boolean {
    return this.#dismissed.has(client);
  }

  /** Closes every connection now, with the code after which the SDK tries again. */
  cutAll(): void {
    for (const close of [...this.#closers.values()]) close(CloseCode.MAY_TRY_RECONNECT);
    this.#closers.clear();
  }

  #hold(length: number, send: () => void): void {
    if (!this.whenStored) return;
    const bytes = length + FRAME_OVERHEAD_BYTES;
    if (this.#heldBytes === 0) this.#movedAt = performance.now();
    this.#heldBytes += bytes;
    this.whenStored(() => {
      this.#heldBytes -= bytes;
      if (this.#heldBytes > 0) this.#movedAt = performance.now();
      send();
    });
    if (this.#heldBytes > this.maxHeldBytes && performance.now() - this.#movedAt > STALL_MS) {
      // Not in the middle of whatever is sending: it may have more to change.
      queueMicrotask(this.onOverflow);
    }
  }
}
