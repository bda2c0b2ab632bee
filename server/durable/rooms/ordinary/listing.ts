import type { Room } from "@colyseus/core";
import { internalsOf } from "../../colyseusInternals.ts";
import type { SavedListing } from "./document.ts";

/** What matchmaking knows of a room. Made straight after `onCreate`. */
export class Listing {
  readonly #asCreated: Pick<Room, "maxClients" | "autoDispose">;

  constructor(private readonly room: Room) {
    this.#asCreated = { maxClients: room.maxClients, autoDispose: room.autoDispose };
  }

  toSaved(): SavedListing {
    const { _listing: listing, _lockedExplicitly } = internalsOf(this.room);
    const { maxClients, autoDispose } = this.room;
    const limit = maxClients === Infinity ? "unlimited" : maxClients;
    return {
      metadata: listing.metadata,
      isPrivate: listing.private === true,
      isUnlisted: listing.unlisted === true,
      isLocked: _lockedExplicitly,
      maxClients: maxClients === this.#asCreated.maxClients ? undefined : limit,
      autoDispose: autoDispose === this.#asCreated.autoDispose ? undefined : autoDispose,
    };
  }

  /** Once the seats are reserved and before the room is listed, so that nobody can take one. */
  restore(saved: SavedListing, seats: number): void {
    const { room } = this;
    const { maxClients = room.maxClients, autoDispose = room.autoDispose } = saved;
    room.autoDispose = autoDispose;
    // It waits for nothing during `onCreate`. Setting `maxClients` locks a room that is full.
    void room.setMatchmaking({
      metadata: structuredClone(saved.metadata),
      private: saved.isPrivate,
      unlisted: saved.isUnlisted,
      locked: saved.isLocked,
      maxClients: maxClients === "unlimited" ? Infinity : maxClients,
    });
    Object.assign(internalsOf(room)._listing, { clients: seats, locked: room.locked });
  }
}
