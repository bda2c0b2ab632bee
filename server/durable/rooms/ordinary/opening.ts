import { matchMaker } from "@colyseus/core";
import type { HeldSave } from "../../engine/heldSave.ts";
import { isSaveError, SaveError } from "../../errors.ts";
import { fromJson, toJson } from "../../schema/index.ts";
import { type Phase, roomDocumentOf, stampOf } from "./document.ts";
import type { OrdinaryRoom } from "./members.ts";
import { ifNotFound } from "./roomSaves.ts";
import { type RoomParts, RoomSource } from "./roomSource.ts";
import type { RoomHost } from "./running.ts";
import { requireKey, worldId } from "./worlds.ts";

/** Tells a new room which save it carries on. No client can forge it, for clients can send only JSON. */
export class Reopening {
  failure: unknown;

  constructor(readonly save: HeldSave) {}
}

/** A room that is being opened. Its fields are set as the opening gets that far, to undo if it fails. */
export interface OpeningRoom extends RoomParts {
  readonly room: OrdinaryRoom;
  readonly rooms: RoomHost;
  readonly id: string;
  key: string | undefined;
  restoredFrom: Phase | undefined;
  /** Whether the room's own `onCreate` has been called. */
  hasBegun: boolean;
  source: RoomSource | undefined;
  save: HeldSave | undefined;
  /** Takes the save's id. Throws `held` if another room of this process has it. */
  enrol(saveId: string): void;
}

type Options = Record<string, unknown>;
type OnCreate = (options: Options) => unknown;

/** Runs the room's `onCreate` and gives the room its save, old or new. */
export async function openRoom(keeper: OpeningRoom, onCreate: OnCreate, options: Options) {
  const { rooms, room } = keeper;
  if (options.reopening instanceof Reopening) {
    const { reopening } = options;
    try {
      keeper.enrol(reopening.save.id);
      return await restore(keeper, onCreate, reopening.save);
    } catch (error) {
      reopening.failure = error;
      throw error;
    }
  }
  const { world } = keeper.options;
  if (world === undefined) return create(keeper, onCreate, options);

  const key = requireKey(room.roomName, world, options);
  const saveId = worldId(room.roomName, key);
  keeper.enrol(saveId);
  const save = await rooms.roomSaves.acquire(saveId).catch(ifNotFound);
  if (save) return restore(keeper, onCreate, save);
  if ((await rooms.roomSaves.find(saveId))?.isDeleted) {
    throw new SaveError("not-found", "This world has been deleted.");
  }
  room.roomId = saveId;
  await create(keeper, onCreate, options, key).catch((error) => {
    if (!isSaveError(error, "exists")) throw error;
    throw new SaveError("held", "This world has just been made by another process.");
  });
}

async function create(keeper: OpeningRoom, onCreate: OnCreate, options: Options, key?: string) {
  const { rooms, room } = keeper;
  const [givenId, fixed] = [room.roomId, Object(matchMaker.getHandler(room.roomName).options)];
  // Those of `defineRoom` may be anything, and the next process gives them again.
  const asked = Object.entries(options).filter(([name]) => !(name in fixed));
  const savedOptions = toJson(Object.fromEntries(asked), "The options of onCreate");
  keeper.key = key;
  keeper.hasBegun = true;
  await onCreate(options);

  const { roomId, roomName: name } = room;
  if (key === undefined) {
    keeper.enrol(roomId === givenId ? roomId : await rooms.roomSaves.idForMatch(roomId));
  }
  const source = new RoomSource(keeper, { name, id: roomId, key, options: savedOptions });
  keeper.source = source;
  keeper.save = await rooms.roomSaves.create(keeper.id, source.begin(), source.summary());
  keeper.save.follow(source, stampOf(name));
}

async function restore(keeper: OpeningRoom, onCreate: OnCreate, save: HeldSave) {
  const { room, random } = keeper;
  keeper.save = save;
  const saved = roomDocumentOf(save.id, save.stored.header, save.stored.document);
  const { name, id, key, options, phase } = saved.room;
  keeper.key = key;
  keeper.restoredFrom = phase;
  // So that `onCreate` finds and draws what it did the first time.
  random.restore({ seed: saved.random.seed, draws: random.draws });
  room.roomId = id;
  room.metadata = structuredClone(saved.listing.metadata);
  keeper.hasBegun = true;
  await onCreate({ ...(fromJson(options) as Options), ...matchMaker.getHandler(name).options });
  room.roomId = id;
  // With a shared driver, the last process may have left its listing behind.
  await matchMaker.driver.remove(id);

  const source = new RoomSource(keeper, { name, id, key, options });
  keeper.source = source;
  source.restore(saved);
  await room.onRestore?.(phase === "asleep" ? "wake" : "restart");
  keeper.rooms.watchers.get(save.id)?.(room);
  save.follow(source, stampOf(name));
  await save.flush();
}
