import type { Edit } from "../store/edits.ts";

/** Where a save's document comes from: a game's sections, or a room's schema. */
export interface SaveSource {
  /**
   * The edits since the last call, which are stringified at once. With `isThorough`, as for a
   * checkpoint or the last write, take no short cut in finding them.
   */
  takeEdits(isThorough: boolean): Edit[];
  /** The whole document as JSON, as of the last `takeEdits`, even if more are taken meanwhile. */
  snapshot(): Buffer | Promise<Buffer>;
  /** What a list of saves shows, as of the last `takeEdits`. */
  summary?(): unknown;
  /** For a summary that changes all the time: it may lag this long, but for a thorough capture. */
  readonly summaryLagMs?: number;
  /** What the next edits would repair. If anything, the document is first kept as an undo record. */
  takeRepairs?(): string[];
}

/** A document that no game is changing. One that `isNew` takes the place of what is stored. */
export function fixedSource(document: unknown, summary: unknown, isNew: boolean): SaveSource {
  const edits: Edit[] = isNew ? [[[], document]] : [];
  return {
    takeEdits: () => edits.splice(0),
    snapshot: () => Buffer.from(JSON.stringify(document)),
    summary: () => summary,
  };
}
