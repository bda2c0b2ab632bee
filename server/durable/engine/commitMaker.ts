import { stringifyEdits } from "../store/edits.ts";
import {
  type Commit,
  type RecordHeader,
  type RecordLabel,
  type Stamp,
  type Standing,
  standingOf,
} from "../store/records.ts";
import type { SaveSource } from "./source.ts";

/** A record whose document may still be in the making. */
export type CapturedRecord = { header: RecordHeader; document: Buffer | Promise<Buffer> };

/** Turns a source's edits into numbered commits, and its document into numbered records. */
export class CommitMaker {
  /** The number of the last commit made. */
  number: number;
  /** The game has changed since its summary was last made, so one more commit has to follow. */
  owesSummary = false;

  readonly #run: string;
  readonly #now: () => number;
  #source: SaveSource | undefined;
  #sequence: number;
  /** As of the last commit. */
  #standing: Standing;
  #summaryJson: string;
  #summarizedAt = -Infinity;
  /** What the next commit changes in the header. */
  #news: Partial<Standing> = {};

  /** `header` describes the save as it was opened. */
  constructor(header: RecordHeader, run: string, now: () => number) {
    this.number = header.commit ?? 0;
    this.#sequence = header.sequence;
    this.#standing = standingOf(header);
    this.#summaryJson = JSON.stringify(header.summary);
    this.#run = run;
    this.#now = now;
  }

  get source(): SaveSource {
    if (!this.#source) throw new Error("The save follows no source yet.");
    return this.#source;
  }

  get request(): string | undefined {
    return this.#standing.request;
  }

  follow(source: SaveSource, { format, content, game }: Stamp): void {
    const old = this.#standing;
    this.#source = source;
    if (format === old.format && (content ?? 0) === (old.content ?? 0) && game === old.game) return;
    this.#news = { ...this.#news, format, content: content ?? 0, game };
  }

  noteRequest(request: string): void {
    this.#news.request = request;
  }

  /** `undefined` if nothing has changed. A new format is a change; newer content alone is not. */
  commit(isThorough: boolean): Commit | undefined {
    const { source } = this;
    const edits = source.takeEdits(isThorough);
    const isMigrated = (this.#news.format ?? this.#standing.format) !== this.#standing.format;
    const hasChanged = edits.length > 0 || isMigrated;
    this.owesSummary ||= hasChanged;
    if (this.owesSummary) this.#updateSummary(isThorough || isMigrated);
    if (!hasChanged && !("summary" in this.#news)) return undefined;

    const header: Commit["header"] = { savedAt: this.#now(), ...this.#news };
    this.#news = {};
    Object.assign(this.#standing, header);
    return { number: ++this.number, header, edits: stringifyEdits(edits) };
  }

  /** The game as of the last commit. */
  record(label: RecordLabel & Pick<RecordHeader, "replaces">): CapturedRecord {
    const document = this.source.snapshot();
    // It is awaited only when its turn comes.
    if (document instanceof Promise) document.catch(() => {});
    this.#sequence++;
    return { header: { ...this.header(label), run: this.#run }, document };
  }

  header(label: RecordLabel): RecordHeader {
    const place = { sequence: this.#sequence, commit: this.number, savedAt: this.#now() };
    return { ...place, ...label, ...standingOf(this.#standing) };
  }

  #updateSummary(isNeeded: boolean): void {
    const { source } = this;
    const now = performance.now();
    if (!isNeeded && now - this.#summarizedAt < (source.summaryLagMs ?? 0)) return;
    const json = JSON.stringify(source.summary?.() ?? null);
    if (json !== this.#summaryJson) this.#news.summary = JSON.parse(json);
    this.#summaryJson = json;
    this.#summarizedAt = now;
    this.owesSummary = false;
  }
}
