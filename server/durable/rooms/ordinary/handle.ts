import type { CheckpointChoice } from "../../engine/history.ts";
import { logFailure } from "./containSteps.ts";
import { roomDocumentOf } from "./document.ts";
import type { RoomKeeper } from "./keeper.ts";
import type { Durable } from "./members.ts";

/** What a room sees of its keeper. */
export function handleOf(keeper: RoomKeeper): Durable {
  return {
    get id() {
      return keeper.id;
    },
    get isRestored() {
      return keeper.restoredFrom !== undefined;
    },
    alarms: keeper.alarms,
    random: () => keeper.random.next(),
    checkpoint(kind = "checkpoint", { place, by } = {}) {
      const { save, source } = keeper.inPlay();
      source.noteTime();
      return save.checkpoint(kind, { place, by });
    },
    history: () => keeper.rooms.saves.history(keeper.id),
    rollBack: (checkpoint, { by } = {}) => optional(rollBack(keeper, checkpoint, by), keeper),
    flush: () =>
      optional(
        keeper
          .inPlay()
          .save.flush()
          .then(() => {}),
        keeper,
      ),
  };
}

/** A rejection that nobody awaits would end the process. */
function optional<Result>(work: Promise<Result>, { rooms, id }: RoomKeeper): Promise<Result> {
  work.catch((err) => rooms.saves.logger.warn({ saveId: id, err }, "A room's request failed"));
  return work;
}

async function rollBack(keeper: RoomKeeper, checkpoint: CheckpointChoice, by: string | undefined) {
  const { rooms, room, id } = keeper;
  const { document, standing, label } = await rooms.saves.prepareRestore(id, checkpoint, { by });
  const saved = roomDocumentOf(id, standing, document);
  const { save, source } = keeper.inPlay();

  // All in one turn, so the undo record misses nothing. No later change is stored before it is.
  room.broadcastPatch();
  source.noteTime();
  const undo = save.keepUndo({ by, undoes: label.undoes ?? label.kind });
  source.rollBack(saved);
  void logFailure(() => room.onRestore?.("rollback"));
  source.noteTime();
  await save.checkpoint(label.kind, { place: label.place, from: label.from, by });
  return { undo: (await undo).sequence };
}
