import { join } from "node:path";
import type { RecordHeader } from "../../store/records.ts";
import { type FileState, ifMissing } from "../disk.ts";
import type { FolderContext } from "../layout.ts";
import { NEWLINE } from "../sealedLine.ts";
import { decodeEntry, guessOwner, type Succession, successionOf } from "./entries.ts";

/** One file of the journal. It is appended to, and removed whole once no save needs it. */
export type Segment = {
  readonly path: string;
  /** Where its last good entry ends. */
  size: number;
  /** Its entries that no record holds yet. */
  needed: number;
  /** As we last left it. */
  state?: FileState;
  /** Something else has removed or changed the file. */
  isLost?: boolean;
  /** Its bad lines, other than a torn tail. */
  damagedLines: number;
};

/** Kept as bytes, which cost the garbage collector nothing. */
type Line = { number: number; segment: Segment; bytes: Buffer; start: number; end: number };

const SEGMENT_NAME = /^\d{13,}\.jsonl$/;

/** The entries of a journal that records do not hold yet, by save. It changes no file. */
export class JournalIndex {
  /** Oldest first. */
  readonly segments = new Map<string, Segment>();

  readonly #context: FolderContext;
  readonly #lines = new Map<string, Line[]>();
  /** The number of a save's entry that was found damaged. */
  readonly #damaged = new Map<string, number>();
  #nextLoad: Promise<void> | undefined;
  #lastLoad: Promise<unknown> = Promise.resolve();

  constructor(context: FolderContext) {
    this.#context = context;
  }

  /** Reads what has been written since the last call. Callers that wait together share one reading. */
  load(): Promise<void> {
    this.#nextLoad ??= this.#lastLoad.then(() => {
      this.#nextLoad = undefined;
      return this.#load();
    });
    this.#lastLoad = this.#nextLoad.catch(() => {});
    return this.#nextLoad;
  }

  /** The saves that have entries, or only those with entries in segments that pass the test. */
  saves(isChosen?: (segment: Segment) => boolean): string[] {
    return [...this.#lines.keys()].filter((id) => !isChosen || this.uses(id, isChosen));
  }

  uses(id: string, isChosen: (segment: Segment) => boolean = () => true): boolean {
    return this.#lines.get(id)?.some(({ segment }) => isChosen(segment)) ?? false;
  }

  /** A save's entries as they are now, for a record that is read afterwards and so is no older. */
  entriesOf(id: string): (record: RecordHeader, isDamaged: boolean) => Succession {
    const lines = this.linesOf(id);
    const damaged = this.#damaged.get(id) ?? 0;
    return (record, isDamaged) => {
      const entries = lines.flatMap((line) => decodeEntry(line) ?? []);
      const found = successionOf(record, entries, isDamaged);
      const reached = found.commits.at(-1)?.number ?? record.commit ?? 0;
      return damaged > reached && !found.rest ? { ...found, rest: "gap" } : found;
    };
  }

  linesOf(id: string): Buffer[] {
    return this.#lines.get(id)?.map(({ bytes, start, end }) => bytes.subarray(start, end)) ?? [];
  }

  /** A number that comes again starts a new future: the first one was never acknowledged. */
  add(id: string, line: Line): void {
    const lines = this.#lines.get(id) ?? [];
    if (lines.length === 0) this.#lines.set(id, lines);
    while ((lines.at(-1)?.number ?? 0) >= line.number) (lines.pop() as Line).segment.needed--;
    lines.push(line);
    line.segment.needed++;
  }

  /** A record holds the save's commits up to that number. */
  forget(id: string, upToNumber: number): void {
    this.#drop(id, ({ number }) => number <= upToNumber);
    this.#damaged.delete(id);
  }

  #drop(id: string, isDropped: (line: Line) => boolean): void {
    const kept: Line[] = [];
    for (const line of this.#lines.get(id) ?? []) {
      if (isDropped(line)) line.segment.needed--;
      else kept.push(line);
    }
    if (kept.length > 0) this.#lines.set(id, kept);
    else this.#lines.delete(id);
  }

  async #load(): Promise<void> {
    const { disk, layout } = this.#context;
    const names = (await disk.list(layout.journal).catch(ifMissing)) ?? [];
    const paths = names.filter((name) => SEGMENT_NAME.test(name)).sort();
    const present = paths.map((name) => join(layout.journal, name));
    for (const [path, gone] of this.segments) {
      if (present.includes(path)) continue;
      this.segments.delete(path);
      for (const id of this.saves()) this.#drop(id, ({ segment }) => segment === gone);
    }
    for (const path of present) {
      const segment = this.segments.get(path) ?? { path, size: 0, needed: 0, damagedLines: 0 };
      this.segments.set(path, segment);
      const state = disk.stateOf(path);
      if (state && state.size === segment.state?.size) continue;
      const tail = segment.size > 0 && state ? { start: segment.size, end: state.size } : undefined;
      if (tail && tail.end <= tail.start) continue;
      const bytes = await disk.read(path, tail).catch(ifMissing);
      if (bytes) this.#scan(segment, bytes);
      segment.state = state;
    }
  }

  /** A power cut can leave holes anywhere in the last batch, so only bad lines before it are damage. */
  #scan(segment: Segment, bytes: Buffer): void {
    const offset = segment.size;
    const badLines: { at: number; line: Buffer }[] = [];
    let lastBatch = 0;
    for (let start = 0, end = 0; start < bytes.length; start = end) {
      end = bytes.indexOf(NEWLINE, start) + 1 || bytes.length;
      const line = bytes.subarray(start, end);
      const entry = decodeEntry(line);
      if (entry) {
        this.add(entry.save, { number: entry.number, segment, bytes, start, end });
        lastBatch = entry.batch;
        segment.size = offset + end;
      } else badLines.push({ at: offset + start, line });
    }
    for (const { line } of badLines.filter(({ at }) => at < lastBatch)) {
      segment.damagedLines++;
      const owner = guessOwner(line);
      if (owner) this.#damaged.set(owner.save, owner.number);
    }
  }
}
