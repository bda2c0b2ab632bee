import { messageOf, SaveError } from "../errors.ts";
import {
  type LiveSave,
  type SaveDefinition,
  type SaveDocument,
  saveDocumentSchema,
} from "../sections/index.ts";
import { AUTOSAVE, type RecordLabel, type SaveRecord, UNDO } from "../store/store.ts";
import type { Snapshot } from "./backlog.ts";

/** A checkpoint's sequence, or the newest checkpoint that is not an undo record. */
export type CheckpointChoice = number | "latest";

export type ReplaceOptions = Partial<RecordLabel> & {
  /** The document's format, if it is an earlier one. */
  format?: number;
};

/** Plain JSON, so that it can be sent to the process that holds the save. */
export type ReplaceRequest =
  { checkpoint: CheckpointChoice; by?: string } | ({ document: SaveDocument } & ReplaceOptions);

/** A game that is ready to take a save's place. */
export type Replacement<World, Character, Summary> = {
  live: LiveSave<World, Character, Summary>;
  label: RecordLabel;
};

/** Restoring checkpoint `undo` takes the change back. */
export type Replaced = { undo: number; notes: string[] };

export function snapshotOf<World, Character>(live: LiveSave<World, Character>): Snapshot {
  const document = live.capture();
  return { json: JSON.stringify(document), summary: live.summarize(document) };
}

export function requireKnownFormat(
  definition: { format: number },
  subject: string,
  format: number,
): void {
  if (format > definition.format) {
    throw new SaveError(
      "newer-format",
      `${subject} has format ${format}, and this version reads up to ${definition.format}.`,
    );
  }
}

/** Checks a document's outline and format, and migrates it. `subject` names it in errors. */
export function upgrade<World, Character>(
  definition: SaveDefinition<World, Character>,
  subject: string,
  document: unknown,
  format = definition.format,
): SaveDocument {
  requireKnownFormat(definition, subject, format);
  const outline = saveDocumentSchema.safeParse(document);
  if (!outline.success) throw new SaveError("invalid", `${subject} has no world and characters.`);
  try {
    return definition.migrate(outline.data, format);
  } catch (error) {
    const message = `${subject} cannot be migrated from format ${format}: ${messageOf(error)}`;
    throw new SaveError("invalid", message, { cause: error });
  }
}

export function documentOf<World, Character>(
  definition: SaveDefinition<World, Character>,
  id: string,
  { header, json }: SaveRecord,
): SaveDocument {
  let document: unknown;
  try {
    document = JSON.parse(json);
  } catch (cause) {
    throw new SaveError("damaged", `Record ${header.sequence} of save ${id} is not JSON.`, {
      cause,
    });
  }
  return upgrade(definition, `Save ${id}`, document, header.format);
}

export function findCheckpoint(
  id: string,
  records: readonly SaveRecord[],
  choice: CheckpointChoice,
): SaveRecord {
  const found = records.find(
    ({ header: { kind, sequence } }) =>
      kind !== AUTOSAVE && (choice === "latest" ? kind !== UNDO : sequence === choice),
  );
  if (found) return found;
  throw new SaveError("checkpoint-not-found", `Save ${id} has no checkpoint ${choice}.`);
}

/**
 * A restored game enters the history, so that "latest" never leads back to the abandoned future.
 * The latest checkpoint is there already: returning to it again and again pushes nothing out.
 */
export function restoreLabel(records: readonly SaveRecord[], target: SaveRecord, by?: string) {
  const latest = records.find(({ header: { kind } }) => kind !== AUTOSAVE && kind !== UNDO);
  return { kind: target === latest ? AUTOSAVE : "restore", place: target.header.place, by };
}
