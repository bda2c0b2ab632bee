import { join } from "node:path";
import QuickLRU from "quick-lru";
import { retained } from "../store/retention.ts";
import {
  AUTOSAVE,
  type RecordHeader,
  type SaveRecord,
  type StoredSave,
  type WantedRecord,
} from "../store/store.ts";
import type { ByteRange, Disk } from "./disk.ts";
import { CHECKPOINTS_FILE } from "./layout.ts";
import { decodeRecord } from "./recordCodec.ts";
import { listRecords, scanAutosaves, scanFolderInUse } from "./scan.ts";

type Listed = { header: RecordHeader; range?: ByteRange; record?: SaveRecord };
type History = { stamp: string; size: number; checkpoints: Listed[] };

/** A smaller history is checked again about as quickly as it is looked up. */
const MIN_REMEMBERED_BYTES = 256 * 1024;
const MAX_REMEMBERED_SAVES = 200;

/**
 * The headers of saves and where their records lie. A long history is read and checked once, and
 * after that only when something else has changed its file. A record that is handed out is always
 * checked as it is read, and opening a save never relies on this.
 */
export class Outlines {
  readonly #disk: Disk;
  readonly #histories = new QuickLRU<string, History>({ maxSize: MAX_REMEMBERED_SAVES });

  constructor(disk: Disk) {
    this.#disk = disk;
  }

  /** Only the `wanted` record is sure to have its text. Nothing if there is no such folder. */
  async of(folder: string, wanted?: WantedRecord): Promise<StoredSave<SaveRecord> | undefined> {
    // Taken before the file is read, so that a write in between makes it stale.
    const stamp = await this.#stampOf(folder);
    const known = this.#histories.get(folder);
    const records = known && known.stamp === stamp && (await this.#recall(folder, known, wanted));
    if (records) return { records, damage: [] };

    this.#histories.delete(folder);
    const scan = await scanFolderInUse(this.#disk, folder);
    if (!scan) return undefined;
    const { bytes, good, damage } = scan.checkpoints;
    if (stamp && bytes && damage.length === 0 && bytes.length >= MIN_REMEMBERED_BYTES) {
      const checkpoints = good.map(({ header, line }) => {
        const start = line.byteOffset - bytes.byteOffset;
        return { header, range: { start, end: start + line.length } };
      });
      this.#histories.set(folder, { stamp, size: bytes.length, checkpoints });
    }
    return { records: scan.records, damage: scan.damage };
  }

  /**
   * Makes the owner's `write` of a record, and keeps a remembered history in step with it.
   * `write` resolves with the size of the checkpoints file.
   */
  async follow(folder: string, header: RecordHeader, write: () => Promise<number>): Promise<void> {
    const known = header.kind === AUTOSAVE ? undefined : this.#histories.get(folder);
    const before = known && (await this.#stampOf(folder));
    const size = await write();
    if (!known) return;
    const stamp = before === known.stamp && (await this.#stampOf(folder));
    const added = { header, range: { start: known.size, end: size } };
    const checkpoints = retained([added, ...known.checkpoints]);
    if (stamp && size > known.size) this.#histories.set(folder, { stamp, size, checkpoints });
    else this.#histories.delete(folder);
  }

  /** Nothing if anything is not as remembered. */
  async #recall(folder: string, { checkpoints }: History, wanted: WantedRecord | undefined) {
    const autosaves = await scanAutosaves(this.#disk, folder);
    if (autosaves.some(({ damage }) => damage.length > 0)) return undefined;
    const listed = listRecords<Listed>(
      checkpoints,
      autosaves.flatMap(({ good }) => good),
    );
    const records = listed.map(({ header, record }) => record ?? { header, json: "" });
    const index =
      wanted === "newest" ? 0 : listed.findIndex(({ header }) => header.sequence === wanted);
    const { header, range } = listed[index] ?? {};
    if (!range) return records;

    const line = await this.#disk.read(join(folder, CHECKPOINTS_FILE), range).catch(() => {});
    const record = line && decodeRecord(line);
    if (!record || record.header.sequence !== header?.sequence) return undefined;
    return records.with(index, record);
  }

  /** Without a stamp the file is read, which reports whatever is wrong with it. */
  #stampOf(folder: string): Promise<string | undefined> {
    return this.#disk.stamp(join(folder, CHECKPOINTS_FILE)).catch(() => undefined);
  }
}
