import { messageOf, SaveError } from "../errors.ts";
import { applyEdits, parseEdits } from "./edits.ts";

/** The one rolling record. Records of every other kind are checkpoints, and make up the history. */
export const AUTOSAVE = "autosave";
/** The game as it was just before a restore, a replacement or a repair. */
export const UNDO = "undo";
/** A checkpoint that a player asked for. Routine checkpoints never push it out. */
export const MANUAL = "manual";

/** What a record is for, as the history shows it. */
export type RecordLabel = {
  kind: string;
  place?: string;
  /** The player who caused it. */
  by?: string;
  /** For an undo record, what followed it: `restore`, `return`, `repair` or a replacement's kind. */
  undoes?: string;
  /** For a restored game, the checkpoint that it came from. */
  from?: number;
};

/** What can be said of a checkpoint afterwards. The history keeps a pinned one. */
export type Annotation = { name?: string; pinned?: boolean };

/** Which build can read a document. */
export type Stamp = {
  format: number;
  /** The version of the game's content. */
  content?: number;
  /** The game's name, so that no other game opens the save. */
  game?: string;
};

/** The part of a header that describes the game, and so lasts until a commit changes it. */
export type Standing<Summary = unknown> = Stamp & {
  summary: Summary | null;
  /** The caller's id for the last restore or replacement, so that a repeat of it does nothing. */
  request?: string;
};

export function standingOf({ format, content, game, summary, request }: Standing): Standing {
  return { format, content, game, summary, request };
}

export type RecordHeader<Summary = unknown> = RecordLabel &
  Annotation &
  Standing<Summary> & {
    /** Rises with every record of a save, and is a checkpoint's id. Clocks decide nothing. */
    sequence: number;
    /** Milliseconds since 1970. */
    savedAt: number;
    /** The number of the last commit that it holds. */
    commit?: number;
    /** Names the opening of the save, or the copy of it, that wrote this record. */
    run?: string;
    /** The sequence of the checkpoint whose place in the history this one takes. */
    replaces?: number;
  };

/** A whole game. `document` is JSON in UTF-8, which a store keeps as it is. */
export type SaveRecord = { readonly header: RecordHeader; readonly document: Buffer };

/** What changed in one save between two moments. It is stored whole or not at all. */
export type Commit = {
  /** One more than that of the commit before it. */
  readonly number: number;
  /** The time, and the other fields of the header where they changed. */
  readonly header: Pick<RecordHeader, "savedAt"> & Partial<Standing>;
  /** A list of edits, from `stringifyEdits`. */
  readonly edits: string;
};

/** The header that the game has after these commits. It keeps the record's sequence. */
export function headerAfter(header: RecordHeader, commits: readonly Commit[]): RecordHeader {
  const last = commits.at(-1);
  if (!last) return header;
  const { sequence, savedAt } = header;
  const autosave = {
    sequence,
    savedAt,
    kind: AUTOSAVE,
    commit: last.number,
    ...standingOf(header),
  };
  return commits.reduce((after, commit) => Object.assign(after, commit.header), autosave);
}

/** The document after these commits, parsed. Throws `damaged`. */
export function documentAfter(id: string, record: SaveRecord, commits: readonly Commit[]): unknown {
  try {
    return commits.reduce<unknown>(
      (document, { edits }) => applyEdits(document, parseEdits(edits)),
      JSON.parse(record.document.toString()),
    );
  } catch (cause) {
    const message = `Record ${record.header.sequence} of save ${id} cannot be read: ${messageOf(cause)}`;
    throw new SaveError("damaged", message, { cause });
  }
}

/** The autosave that holds a record together with the commits after it. It needs no game's code. */
export function fold(
  id: string,
  record: SaveRecord,
  commits: readonly Commit[],
  run: string,
): SaveRecord {
  const header = headerAfter(record.header, commits);
  return {
    header: { ...header, kind: AUTOSAVE, sequence: header.sequence + 1, run },
    document: Buffer.from(JSON.stringify(documentAfter(id, record, commits))),
  };
}

/** Not a secret: it only has to differ from the other runs of one save. */
export const newRun = (): string => crypto.randomUUID().slice(0, 8);
