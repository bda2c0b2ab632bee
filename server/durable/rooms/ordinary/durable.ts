import type { Room } from "@colyseus/core";
import { handleOf } from "./handle.ts";
import { RoomKeeper } from "./keeper.ts";
import type { Durable, DurableMembers } from "./members.ts";
import { type DurableOptions, setOptionsOf } from "./options.ts";

// biome-ignore lint/suspicious/noExplicitAny: TypeScript knows a mixin by exactly this signature
type Mixin = new (...args: any[]) => DurableMembers;
type AnyRoomClass = abstract new () => Pick<Room, "roomId" | "clock">;

/** Makes a room survive a crash: `class Table extends durable(Room)`. It needs `restoreRooms`. */
export function durable<Base extends AnyRoomClass>(
  RoomClass: Base,
  options: DurableOptions = {},
): Base & Mixin {
  class DurableBase extends (RoomClass as unknown as typeof Room) {
    readonly #handle: Durable = handleOf(new RoomKeeper(this, options));

    get durable(): Durable {
      return this.#handle;
    }
  }
  setOptionsOf(DurableBase, options);
  return DurableBase as unknown as Base & Mixin;
}
