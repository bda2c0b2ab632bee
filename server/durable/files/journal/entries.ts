// The lines of a journal, and which of them belong after a record.
import type { Commit, RecordHeader } from "../../store/records.ts";
import { parseOrUndefined, sealText, unseal } from "../sealedLine.ts";

/** As in a record, the line's only tab marks where the part ends that is always parsed. */
const EDITS_KEY = ',\t"edits":';

/** A record's run, or its time if it has none, and its sequence. No two records share both. */
export type RecordName = readonly [origin: string | number, sequence: number];

export const nameOf = ({ run, savedAt, sequence }: RecordHeader): RecordName => [
  run ?? savedAt,
  sequence,
];

/** Whose commits these are. `follows` is the newest record that was on the disk when they were written. */
export type Origin = { save: string; run: string; follows: RecordName };

export type EntryHead = Origin &
  Pick<Commit, "number" | "header"> & {
    /** Where in its file the entry's batch begins. All before that was synced when it was written. */
    batch: number;
  };

export type Entry = EntryHead & { readonly edits: string };

/** The part of an entry that stays the same from one record to the next. */
export const encodeOrigin = (origin: Origin): string => JSON.stringify(origin).slice(1, -1);

export function encodeEntry(origin: string, { number, header, edits }: Commit, batch: number) {
  const head = `${origin},"number":${number},"batch":${batch},"header":${JSON.stringify(header)}`;
  return sealText(head + EDITS_KEY + edits);
}

export function decodeEntry(line: Buffer): Entry | undefined {
  const fields = unseal(line);
  const headEnd = fields?.indexOf(EDITS_KEY) ?? -1;
  if (!fields || headEnd < 0) return undefined;
  const head = parseOrUndefined(`{${fields.toString("utf8", 0, headEnd)}}`) as
    | EntryHead
    | undefined;
  return head && new LazyEntry(head, fields.subarray(headEnd + EDITS_KEY.length));
}

/** Most entries that are read are only counted or listed, so their edits stay bytes. */
class LazyEntry implements Entry {
  declare save: string;
  declare run: string;
  declare follows: RecordName;
  declare number: number;
  declare header: Commit["header"];
  declare batch: number;
  readonly #edits: Buffer;

  constructor(head: EntryHead, edits: Buffer) {
    Object.assign(this, head);
    this.#edits = edits;
  }

  get edits(): string {
    return this.#edits.toString();
  }
}

/** What a damaged line still says of itself. It may be wrong, so it serves only to warn. */
export function guessOwner(line: Buffer): { save: string; number: number } | undefined {
  const [, save, number] = /"save":(".*?"),"run".*?"number":(\d+)/.exec(line.toString()) ?? [];
  const id = save && parseOrUndefined(save);
  return typeof id === "string" ? { save: id, number: Number(number) } : undefined;
}

export type Succession = {
  /** The commits that lead on from the record. */
  commits: Entry[];
  /** Why later entries cannot be used, if any cannot: one is missing, or they follow another record. */
  rest?: "gap" | "foreign";
};

/**
 * An entry belongs after the record that it names, and after a later one of its own run, which was
 * still being written. One that names a later record shows that the folder was swapped for an older
 * copy, unless the folder is damaged: then the journal may bridge the record that was lost.
 */
export function successionOf(
  record: RecordHeader,
  entries: readonly Entry[],
  isDamaged: boolean,
): Succession {
  const [origin, sequence] = nameOf(record);
  const belongs = ({ run, follows }: Entry) =>
    (follows[0] === origin && follows[1] === sequence) ||
    (run === record.run && follows[1] < sequence);
  const held = record.commit ?? 0;
  const later = entries.filter(({ number }) => number > held);
  const [first] = later;
  if (!first) return { commits: [] };

  const bridges = ({ run }: Entry) => isDamaged && run === first.run && belongs(first);
  if (!later.every((entry) => belongs(entry) || bridges(entry))) {
    return { commits: [], rest: "foreign" };
  }
  const commits = later.filter(({ number }, index) => number === held + 1 + index);
  return commits.length < later.length ? { commits, rest: "gap" } : { commits };
}
