import type { Client, Room } from "@colyseus/core";
import { Encoder, schema } from "@colyseus/schema";
import { internalsOf } from "../../colyseusInternals.ts";
import { catchUp, type SavedState, StateSaver, UnsavableError } from "../../schema/index.ts";
import type { Edit } from "../../store/edits.ts";
import type { DurableOptions } from "./options.ts";
import type { RestoredSeats, Seats } from "./seats.ts";

/** Among the server-only values, so that `userData` may hold instances of the state. */
const SEATS = "$seats";
const NoState = schema({}, "NoState");

type Returned = Omit<RestoredSeats, "saved">;

/** A room's schema, its views and its server-only fields. Made straight after `onCreate`. */
export class RoomState {
  readonly #fields: readonly string[];
  readonly #stateClass: unknown;
  #encoder: Encoder | undefined;
  #saver: StateSaver;

  constructor(
    private readonly room: Room,
    private readonly seats: Seats,
    private readonly options: DurableOptions,
  ) {
    this.#encoder = internalsOf(room)._serializer.encoder;
    this.#stateClass = this.#encoder?.state.constructor;
    // Colyseus lets a plain object be the state, and sends none of it.
    const plainState = room.state && !this.#encoder ? ["state"] : [];
    this.#fields = [...(options.serverOnly ?? []), ...plainState];
    this.#saver = this.#newSaver();
  }

  takeEdits(isThorough: boolean): Edit[] {
    return this.#currentSaver().takeEdits(isThorough);
  }

  restore(saved: SavedState, clientsReturn: boolean): Returned & { isSameSchema: boolean } {
    const { serverOnly, views, sameWire } = this.#saver.restore(saved, { clientsReturn });
    return { belongings: this.#assign(serverOnly), views, isSameSchema: sameWire };
  }

  /** Changes nothing if it throws. Every client needs `catchUp` afterwards. */
  rollBack(saved: SavedState): Returned {
    return { belongings: this.#assign(this.#currentSaver().rollBack(saved).serverOnly) };
  }

  /** Brings a client that has some earlier state to this one. No patch may be pending. */
  catchUp(client: Client): void {
    const { encoder } = internalsOf(this.room)._serializer;
    if (encoder) for (const frame of catchUp(encoder, client.view)) client.raw(frame);
  }

  stop(): void {
    this.#saver.stop();
  }

  /** Assigning `this.state` brings a new encoder. */
  #currentSaver(): StateSaver {
    const { encoder } = internalsOf(this.room)._serializer;
    if (encoder === this.#encoder) return this.#saver;
    if (encoder?.state.constructor !== this.#stateClass) {
      throw new UnsavableError("The state", "its class is not the one that it had after onCreate");
    }
    this.#saver.stop();
    this.#encoder = encoder;
    this.#saver = this.#newSaver();
    return this.#saver;
  }

  #newSaver(): StateSaver {
    const { renamed, migrations, unsaved } = this.options;
    return new StateSaver(this.#encoder ?? new Encoder(new NoState()), {
      renamed,
      migrations,
      unsaved,
      path: ["state"],
      views: () => this.seats.views(),
      serverOnly: () => {
        const values: Record<string, unknown> = { [SEATS]: this.seats.belongings() };
        for (const name of this.#fields) values[name] = Reflect.get(this.room, name);
        return values;
      },
    });
  }

  /** A field that the save lacks is new, and keeps what `onCreate` gave it. */
  #assign(values: Record<string, unknown>): Returned["belongings"] {
    for (const name of this.#fields) {
      if (Object.hasOwn(values, name)) Reflect.set(this.room, name, values[name]);
    }
    return (values[SEATS] ?? {}) as Returned["belongings"];
  }
}
