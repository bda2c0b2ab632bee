import { SaveError } from "../errors.ts";
import { AUTOSAVE, type RecordHeader, type RecordLabel, UNDO } from "../store/records.ts";

/** A checkpoint's sequence, or the newest checkpoint that play has reached. */
export type CheckpointChoice = number | "latest";

/** The kind of a new game's first record. */
export const START = "start";

const isReached = ({ kind }: RecordHeader) => kind !== AUTOSAVE && kind !== UNDO;

/** A game's start is never "latest": going back there has to be asked for by its sequence. */
export function findCheckpoint(
  id: string,
  headers: readonly RecordHeader[],
  choice: CheckpointChoice,
): RecordHeader {
  const found =
    choice === "latest"
      ? headers.find((header) => isReached(header) && header.kind !== START)
      : headers.find(({ kind, sequence }) => kind !== AUTOSAVE && sequence === choice);
  if (found) return found;
  const what = choice === "latest" ? "checkpoint yet" : `checkpoint ${choice}`;
  throw new SaveError("checkpoint-not-found", `Save ${id} has no ${what}.`);
}

/**
 * A restored game enters the history, so that "latest" never leads back to the abandoned future.
 * The latest checkpoint is there already: returning to it again and again pushes nothing out.
 */
export function restoreLabel(headers: readonly RecordHeader[], target: RecordHeader): RecordLabel {
  const { place, sequence } = target;
  if (sequence === headers.find(isReached)?.sequence) return { kind: AUTOSAVE, undoes: "return" };
  return { kind: "restore", place, from: sequence };
}
