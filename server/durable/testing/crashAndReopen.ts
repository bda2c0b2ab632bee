import { matchMaker, type Room } from "@colyseus/core";
import { keeperOf } from "../rooms/ordinary/keeper.ts";
import { differences, type Picture, pictureOf } from "./picture.ts";

export type Reopened<Kind> = {
  /** The room that has taken the other's place. */
  room: Kind;
  /** Each field that is not what it was, such as `deck` or `state.players.ann.body`. */
  lost: string[];
};

/**
 * Ends a durable room as a crash would, once its changes are stored, and opens it again in this
 * process. Its clients are dropped, and come back as they would after a real one.
 */
export async function crashAndReopen<Kind extends Room>(
  roomOrId: Kind | string,
): Promise<Reopened<Kind>> {
  const keeper = keeperOf(
    typeof roomOrId === "string" ? matchMaker.getLocalRoomById(roomOrId) : roomOrId,
  );
  if (!keeper?.isLive) throw new TypeError("crashAndReopen needs a durable room that is open.");

  const { rooms, id } = keeper;
  const before = pictureOf(keeper.room);
  let after: Picture = new Map();
  rooms.watchers.set(id, (restored) => {
    after = pictureOf(restored);
  });
  keeper.suspend();
  await keeper.released.promise;
  const room = await rooms.open(keeper.room.roomId).finally(() => rooms.watchers.delete(id));
  return { room: room as Kind, lost: differences(before, after) };
}
