import { join } from "node:path";
import QuickLRU from "quick-lru";
import type { RecordHeader, SaveRecord } from "../store/records.ts";
import { retained } from "../store/retention.ts";
import type { StoredSave, Wanted } from "../store/store.ts";
import type { CheckpointFile } from "./checkpointFile.ts";
import { type ByteRange, type Disk, type FileState, isSameState } from "./disk.ts";
import { CHECKPOINTS_FILE } from "./layout.ts";
import { decodeRecord } from "./recordCodec.ts";
import { lastOfEachSequence, listRecords, scanAutosaves, scanFolderInUse } from "./scan.ts";

type Listed = { header: RecordHeader; range?: ByteRange; document?: Buffer };
type History = { state: FileState | undefined; checkpoints: Listed[] };
export type FoundRecords = Pick<StoredSave, "records" | "damage">;

/** A smaller history is checked again about as quickly as it is looked up. */
const MIN_REMEMBERED_BYTES = 256 * 1024;
const MAX_REMEMBERED_SAVES = 200;
const NOT_READ = Buffer.alloc(0);

/**
 * The headers of long histories, and where their records lie. Such a history is read and checked
 * once, and after that only when something else has changed its file. A record that is handed out is
 * always checked as it is read, and opening a save never relies on this.
 */
export class HistoryCache {
  readonly #disk: Disk;
  readonly #histories = new QuickLRU<string, History>({ maxSize: MAX_REMEMBERED_SAVES });

  constructor(disk: Disk) {
    this.#disk = disk;
  }

  /** `undefined` if there is no such folder. */
  async read(folder: string, wanted: Wanted): Promise<FoundRecords | undefined> {
    // Taken before the file is read, so that a write in between makes it stale.
    const state = this.#disk.stateOf(join(folder, CHECKPOINTS_FILE));
    const known = wanted === "all" ? undefined : this.#histories.get(folder);
    const isCurrent = known && isSameState(known.state, state);
    const records = isCurrent && (await this.#recall(folder, known, wanted));
    if (records) return { records, damage: [] };

    this.#histories.delete(folder);
    const scan = await scanFolderInUse(this.#disk, folder);
    if (!scan) return undefined;
    const { bytes, good, damage } = scan.checkpoints;
    if (bytes && damage.length === 0 && bytes.length >= MIN_REMEMBERED_BYTES) {
      const checkpoints = good.map(({ header, line }) => {
        const start = line.byteOffset - bytes.byteOffset;
        return { header, range: { start, end: start + line.length } };
      });
      this.#histories.set(folder, { state, checkpoints });
    }
    return { records: scan.records, damage: scan.damage };
  }

  /** Appends for the save's owner, and keeps a remembered history in step. */
  async append(folder: string, file: CheckpointFile, record: SaveRecord): Promise<void> {
    const known = this.#histories.get(folder);
    const isCurrent = known && isSameState(known.state, this.#disk.stateOf(file.path));
    const start = file.size;
    await file.append(record);
    if (!isCurrent || start !== known.state?.size) return;
    const added = { header: record.header, range: { start, end: file.size } };
    const checkpoints = retained(lastOfEachSequence([...known.checkpoints, added]));
    this.#histories.set(folder, { state: this.#disk.stateOf(file.path), checkpoints });
  }

  /** `undefined` if anything is not as remembered. */
  async #recall(folder: string, { checkpoints }: History, wanted: Wanted) {
    const autosaves = await scanAutosaves(this.#disk, folder);
    if (autosaves.some(({ damage }) => damage.length > 0)) return undefined;
    const listed = listRecords<Listed>(
      checkpoints,
      autosaves.flatMap(({ good }) => good),
    );
    const records = listed.map(
      ({ header, document = NOT_READ }): SaveRecord => ({ header, document }),
    );
    const index =
      wanted === "newest" ? 0 : listed.findIndex(({ header }) => header.sequence === wanted);
    const { header, range } = listed[index] ?? {};
    if (!range) return records;

    const line = await this.#disk.read(join(folder, CHECKPOINTS_FILE), range).catch(() => {});
    const record = line && decodeRecord(line);
    if (!record || record.header.sequence !== header?.sequence) return undefined;
    return records.with(index, record);
  }
}
