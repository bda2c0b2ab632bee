import { join } from "node:path";
import QuickLRU from "quick-lru";
import { retained } from "../store/retention.ts";
import { AUTOSAVE, type RecordHeader, type StoredSave } from "../store/store.ts";
import type { Disk } from "./disk.ts";
import { CHECKPOINTS_FILE } from "./layout.ts";
import { listRecords, scanAutosaves, scanFolderInUse } from "./scan.ts";

type Listed = { header: RecordHeader };

/** A smaller history is checked again about as quickly as it is looked up. */
const MIN_REMEMBERED_BYTES = 256 * 1024;
const MAX_REMEMBERED_SAVES = 200;

/**
 * The headers of saves, for listing them. A long history is read and checked once, and after that
 * only when something else has changed its file. Nothing that loads or writes a record relies on this.
 */
export class Outlines {
  readonly #disk: Disk;
  readonly #histories = new QuickLRU<string, { stamp: string; checkpoints: Listed[] }>({
    maxSize: MAX_REMEMBERED_SAVES,
  });

  constructor(disk: Disk) {
    this.#disk = disk;
  }

  /** Nothing if there is no such folder. */
  async of(folder: string): Promise<StoredSave<Listed> | undefined> {
    // Taken before the file is read, so that a write in between makes it stale.
    const stamp = await this.#stampOf(folder);
    const known = this.#histories.get(folder);
    if (known && known.stamp === stamp) {
      const autosaves = await scanAutosaves(this.#disk, folder);
      if (autosaves.every(({ damage }) => damage.length === 0)) {
        const good = autosaves.flatMap((file) => file.good);
        return { records: listRecords(known.checkpoints, good), damage: [] };
      }
    }

    const scan = await scanFolderInUse(this.#disk, folder);
    if (!scan) return undefined;
    const { bytes, good, damage } = scan.checkpoints;
    if (stamp && damage.length === 0 && (bytes?.length ?? 0) >= MIN_REMEMBERED_BYTES) {
      this.#histories.set(folder, { stamp, checkpoints: good.map(({ header }) => ({ header })) });
    }
    return { records: scan.records, damage: scan.damage };
  }

  /** Makes the owner's `write` of a record, and keeps a remembered history in step with it. */
  follow(folder: string, header: RecordHeader, write: () => Promise<void>): Promise<void> {
    const known = header.kind === AUTOSAVE ? undefined : this.#histories.get(folder);
    if (!known) return write();
    return this.#stampOf(folder).then(async (before) => {
      await write();
      const stamp = before === known.stamp && (await this.#stampOf(folder));
      const checkpoints = retained([{ header }, ...known.checkpoints]);
      if (stamp) this.#histories.set(folder, { stamp, checkpoints });
      else this.#histories.delete(folder);
    });
  }

  /** Without a stamp the file is read, which reports whatever is wrong with it. */
  #stampOf(folder: string): Promise<string | undefined> {
    return this.#disk.stamp(join(folder, CHECKPOINTS_FILE)).catch(() => undefined);
  }
}
