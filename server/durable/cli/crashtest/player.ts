import { inspect, isDeepStrictEqual } from "node:util";
import { ArraySchema, MapSchema, Reflection } from "@colyseus/schema";
import { Client, type Room } from "@colyseus/sdk";
import { declaredFieldsOf, type SchemaClass } from "../../colyseusInternals.ts";
import { REFERENCE, type Reference, ROOM_NAME, STEP } from "./messages.ts";

/** What a `--bot` module exports. */
export type Bot = {
  /** Makes one move, or none. It is called 20 times a second while the client is connected. */
  default?(room: Room, random: () => number): unknown;
  /** In place of `joinOrCreate`, for a room that needs a token or options for each client. */
  join?(client: Client, roomName: string, index: number): Promise<Room>;
};

/** A stock SDK client. It only retries sooner and for longer than by default, to save time. */
export class Player {
  readonly room: Room;
  status: "playing" | "away" | "gone" = "away";
  /** The newest state of its room that it has been sent. */
  shownStep = 0;
  /** The room let it go, so it has no seat to come back to. */
  wasDismissed = false;
  #onReference: ((reference: Reference | undefined) => void) | undefined;

  static async join(url: string, bot: Bot, options: object, index: number): Promise<Player> {
    const client = new Client(url, { headers: { connection: "close" } });
    const joining = bot.join?.(client, ROOM_NAME, index) ?? client.joinOrCreate(ROOM_NAME, options);
    return new Player(await joining);
  }

  private constructor(room: Room) {
    this.room = room;
    Object.assign(room.reconnection, { minUptime: 0, maxDelay: 200, maxRetries: 300 });
    const arrive = () => {
      this.status = "playing";
    };
    const awaitState = () =>
      room.serializerId === "schema" ? room.onStateChange.once(arrive) : arrive();
    awaitState();
    room.onReconnect(awaitState);
    room.onDrop(() => {
      this.status = "away";
    });
    room.onLeave(() => {
      this.status = "gone";
    });
    room.onMessage("*", () => {});
    room.onMessage(STEP, (step: number) => {
      this.shownStep = step;
    });
    room.onMessage(REFERENCE, (reference) => this.#onReference?.(reference));
  }

  /** Tells whether its state is the one that a client would get by joining now. */
  checkState(tell: (isRight: boolean) => void): void {
    this.#onReference = (reference) => {
      if (!reference) return tell(true);
      const newcomer = Reflection.decode(reference.handshake);
      newcomer.decode(reference.fullState);
      const [ours, theirs] = [this.room, newcomer].map(({ state }) => contentOf(state, reference));
      tell(isDeepStrictEqual(ours, theirs));
    };
    this.room.send(REFERENCE);
  }

  stop(): void {
    this.room.reconnection.maxRetries = 0;
  }
}

/** Colyseus keeps no order for sets, or for instances in an array that a view filters. */
function contentOf(value: unknown, reference: Reference): unknown {
  if (typeof value !== "object" || value === null) return value;
  const inner = (item: unknown) => contentOf(item, reference);
  if (value instanceof MapSchema)
    return new Map(Array.from(value, ([k, item]) => [k, inner(item)]));
  if (Symbol.iterator in value) {
    const items = Array.from(value as Iterable<unknown>, inner);
    if (value instanceof ArraySchema && typeof items[0] !== "object") return items;
    const whole = { depth: null, sorted: true, maxArrayLength: null, maxStringLength: null };
    return items.map((item) => inspect(item, whole)).sort();
  }
  return declaredFieldsOf(value.constructor as SchemaClass)
    .filter(({ name }) => !reference.unlike.includes(name))
    .map(({ name }) => inner(Reflect.get(value, name)));
}
