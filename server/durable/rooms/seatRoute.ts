import { generateId, matchMaker, type Room } from "@colyseus/core";
import { internalsOf } from "../colyseusInternals.ts";
import { intercept } from "./intercept.ts";

/** The only way into a room: whatever its static `onAuth` says, matchmaking gets no seat. */
export class SeatRoute {
  /** Never leaves the process, so no client can put it in its options. */
  readonly #ticket = generateId(21);
  /** By the seat's options, the one object that Colyseus passes on to `onAuth`. */
  readonly #auths = new WeakMap<object, unknown>();
  readonly #room: Room;

  constructor(room: Room) {
    this.#room = room;
    intercept(internalsOf(room), "_reserveSeat", (reserve, ...seat) => {
      const [sessionId, ticket, auth, seconds, isForReconnection] = seat;
      if (isForReconnection) return reserve(...seat);
      if (ticket !== this.#ticket) return Promise.resolve(false);
      const options = {};
      this.#auths.set(options, auth);
      // Given the auth here, Colyseus may take the client for checked and skip the room's `onAuth`.
      return reserve(sessionId, options, undefined, seconds);
    });
    intercept(room, "onAuth", async (onAuth, client, options, context) => {
      client.auth = this.#auths.get(options);
      const verdict = await onAuth(client, options, context);
      return verdict === true ? (client.auth ?? true) : verdict;
    });
  }

  reserve(auth: unknown): Promise<matchMaker.ISeatReservation> {
    return matchMaker.reserveSeatFor(internalsOf(this.#room)._listing, this.#ticket, auth);
  }
}
