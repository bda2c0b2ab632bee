/** Holds back whatever would show a change, until that change is on the disk. */
export interface Gate {
  /** Whether every commit asked for so far is synced. */
  readonly isOpen: boolean;
  /**
   * Calls `send` once the commits asked for so far are synced, and after all that was passed before
   * it: at once if the gate is open. If the save is given up first, it is never called.
   */
  pass(send: () => void): void;
}

/** Each request for a commit draws a ticket, and what is passed waits for the last one drawn. */
export class TicketGate implements Gate {
  drawn = 0;
  #served = 0;
  #isServing = false;
  readonly #waiting: { ticket: number; send(): void }[] = [];
  readonly #onError: (error: unknown) => void;

  constructor(onError: (error: unknown) => void) {
    this.#onError = onError;
  }

  get isOpen(): boolean {
    return this.#served === this.drawn && this.#waiting.length === 0;
  }

  pass(send: () => void): void {
    if (this.isOpen) send();
    else this.#waiting.push({ ticket: this.drawn, send });
  }

  serve(ticket: number): void {
    this.#served = Math.max(this.#served, ticket);
    if (this.#isServing) return;
    this.#isServing = true;
    while ((this.#waiting[0]?.ticket ?? Infinity) <= this.#served) {
      try {
        this.#waiting.shift()?.send();
      } catch (error) {
        this.#onError(error);
      }
    }
    this.#isServing = false;
  }
}
