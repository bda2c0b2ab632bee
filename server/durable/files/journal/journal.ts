import { basename, join } from "node:path";
import { allEnded } from "../../concurrency.ts";
import type { Commit } from "../../store/records.ts";
import { isSameState, type SyncedFile } from "../disk.ts";
import { type FolderContext, fileNameOf } from "../layout.ts";
import { NEWLINE } from "../sealedLine.ts";
import { ensureFolder, setAside, writeAll } from "../syncedWrites.ts";
import { encodeEntry } from "./entries.ts";
import type { JournalIndex, Segment } from "./journalIndex.ts";

/** With more than this, saves are folded to free the oldest. It bounds what a start has to read. */
const MAX_SEGMENTS = 4;

/** One save's commits. `origin` is as `encodeOrigin` gives it. */
export type Addition = { id: string; origin: string; commits: readonly Commit[] };

export type JournalOptions = {
  segmentBytes: number;
  /** These saves keep the journal from shrinking, or had entries in a file that is gone. */
  onRecordsNeeded(ids: string[]): void;
};

/** The commits of all saves, in one log that takes one synced write a batch. For the folder's owner. */
export class Journal {
  readonly #context: FolderContext;
  readonly #index: JournalIndex;
  readonly #options: JournalOptions;
  /** The segment being written. One that a write failed on is never written again. */
  #open: { segment: Segment; file: SyncedFile } | undefined;
  #lastName = 0;
  #removals: Promise<unknown> = Promise.resolve();

  constructor(context: FolderContext, index: JournalIndex, options: JournalOptions) {
    this.#context = context;
    this.#index = index;
    this.#options = options;
  }

  /** Reads what the last process left. It may have died before a sync, so all of that is synced. */
  async recover(): Promise<void> {
    const { disk, logger } = this.#context;
    await this.#index.load();
    const segments = [...this.#index.segments.values()];
    await allEnded(segments.map(({ path }) => disk.syncFile(path)));
    for (const { path, damagedLines } of segments) {
      this.#lastName = Number.parseInt(basename(path), 10);
      if (damagedLines === 0) continue;
      logger.error({ path, damagedLines }, "The journal is damaged; setting a copy aside");
      await setAside(disk, path, await disk.read(path));
    }
    this.#removeUnneeded();
  }

  /** One call at a time. */
  async append(additions: readonly Addition[]): Promise<void> {
    const { disk, layout } = this.#context;
    if (this.#open && this.#open.segment.size >= this.#options.segmentBytes) await this.#seal();
    this.#open ??= await this.#begin();
    const { segment, file } = this.#open;
    let text = "";
    for (const { origin, commits } of additions) {
      for (const commit of commits) text += encodeEntry(origin, commit, segment.size);
    }
    const bytes = Buffer.from(text);
    const tampered = () => new Error(`${segment.path} was removed or changed by another program.`);
    try {
      // Before the write too, which would fill an emptied file up to the expected size with zeros.
      if (!isSameState(disk.stateOf(segment.path), segment.state)) throw tampered();
      const written = writeAll(file, bytes, segment.size);
      await (segment.size > 0 ? written : allEnded([written, disk.syncFolder(layout.journal)]));
      const state = disk.stateOf(segment.path);
      if (state?.ino !== segment.state?.ino || state?.size !== segment.size + bytes.length) {
        throw tampered();
      }
      segment.state = state;
    } catch (error) {
      // What was acknowledged is in doubt too, so it is written again as records.
      this.#lose(segment);
      await this.#seal();
      throw error;
    }
    segment.size += bytes.length;
    let start = 0;
    for (const { id, commits } of additions) {
      for (const { number } of commits) {
        const end = bytes.indexOf(NEWLINE, start) + 1;
        this.#index.add(id, { number, segment, bytes, start, end });
        start = end;
      }
    }
  }

  /**
   * Notices segments that something else has removed or changed, and says whether any is still needed.
   * The one being written is checked by `append`, and only here if `isIdle`.
   */
  hasLostSegments(isIdle: boolean): boolean {
    let hasLost = false;
    for (const segment of this.#index.segments.values()) {
      if (segment.needed === 0 || (segment === this.#open?.segment && !isIdle)) continue;
      if (!isSameState(this.#context.disk.stateOf(segment.path), segment.state))
        this.#lose(segment);
      hasLost ||= segment.isLost === true;
    }
    return hasLost;
  }

  /** A record holds the save's commits up to that number. */
  forget(id: string, upToNumber: number): void {
    this.#index.forget(id, upToNumber);
    this.#removeUnneeded();
  }

  /** Takes all of a save's entries out of use, and keeps them where a host can read them. */
  async setAside(id: string): Promise<void> {
    const { disk, layout, logger } = this.#context;
    const lines = this.#index.linesOf(id);
    if (lines.length === 0) return;
    logger.warn({ saveId: id }, "Setting aside journal entries that do not follow a save's record");
    await setAside(disk, join(layout.journal, `${fileNameOf(id)}.jsonl`), Buffer.concat(lines));
  }

  async close(): Promise<void> {
    await this.#seal();
    await this.#removals;
  }

  #lose(segment: Segment): void {
    if (segment.isLost) return;
    segment.isLost = true;
    this.#options.onRecordsNeeded(this.#index.saves((used) => used === segment));
  }

  async #begin() {
    const { disk, layout } = this.#context;
    // By the clock, so that a reader never meets a name twice. Their order does not rely on it.
    this.#lastName = Math.max(this.#lastName + 1, Date.now());
    const path = join(layout.journal, `${String(this.#lastName).padStart(13, "0")}.jsonl`);
    await ensureFolder(disk, layout.journal);
    const file = await disk.open(path, "new");
    const segment = { path, size: 0, needed: 0, damagedLines: 0, state: disk.stateOf(path) };
    const { segments } = this.#index;
    const crowding = [...segments.set(path, segment).values()].slice(0, -MAX_SEGMENTS);
    if (crowding.length > 0) {
      this.#options.onRecordsNeeded(this.#index.saves((used) => crowding.includes(used)));
    }
    return { segment, file };
  }

  async #seal(): Promise<void> {
    const file = this.#open?.file;
    this.#open = undefined;
    this.#removeUnneeded();
    // Every write was synced, so a failure to close loses nothing.
    await file?.close().catch(() => {});
  }

  /** Not synced: if a power cut brings a file back, records hold all that is in it. */
  #removeUnneeded(): void {
    const { disk, logger } = this.#context;
    for (const [path, segment] of this.#index.segments) {
      if (segment.needed > 0 || segment === this.#open?.segment) continue;
      this.#index.segments.delete(path);
      this.#removals = this.#removals
        .then(() => disk.remove(path))
        .catch((err) => logger.warn({ path, err }, "A part of the journal could not be removed"));
    }
  }
}
