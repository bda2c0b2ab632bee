import { dirname } from "node:path";
import type { Logger } from "../logger.ts";
import { retained } from "../store/retention.ts";
import { AUTOSAVE, type SaveRecord } from "../store/store.ts";
import type { Disk } from "./disk.ts";
import { KeptFile, type OpenFileBudget } from "./keptFile.ts";
import { CHECKPOINTS_FILE } from "./layout.ts";
import { encodeRecord } from "./recordCodec.ts";
import { type FileScan, scanFile } from "./scan.ts";
import { replaceFile, setAside } from "./syncedWrites.ts";

export type FileContext = { disk: Disk; budget: OpenFileBudget; logger: Logger };

/** Pruning rewrites the file, so it waits until at least this many lines can go. */
const MIN_SPARE_LINES = 32;

/** A whole checkpoints file for these records, given newest first. It is never empty. */
export function encodeCheckpoints(records: readonly SaveRecord[]): Buffer {
  const checkpoints = records.filter(({ header }) => header.kind !== AUTOSAVE);
  const lines = checkpoints.length > 0 ? checkpoints : records.slice(0, 1).map(asRecovered);
  return Buffer.concat(lines.toReversed().map((record) => encodeRecord(record)));
}

function asRecovered({ header, json }: SaveRecord): SaveRecord {
  return { header: { ...header, kind: "recovered" }, json };
}

/** A save's history: a checkpoint is one line, added with one synced write. */
export class CheckpointFile {
  readonly #context: FileContext;
  readonly #file: KeptFile;
  /** Where the last acknowledged line ends. */
  #size = 0;
  #linesUntilPruning = 0;
  /** What a failure left uncertain: the bytes past `#size`, or which file has the name. */
  #doubt: "tail" | "file" | undefined;
  #pruning: Promise<void> | undefined;

  constructor(context: FileContext, scan: FileScan) {
    this.#context = context;
    this.#file = new KeptFile(context.disk, scan.path, context.budget);
    this.#adopt(scan.bytes?.length ?? 0, scan.good.length, retained(scan.good).length);
  }

  get size(): number {
    return this.#size;
  }

  async append(record: SaveRecord): Promise<void> {
    if (this.#pruning) await this.#pruning;
    if (this.#doubt) await this.#resolveDoubt();
    const line = encodeRecord(record);
    try {
      await this.#file.write(line, this.#size);
    } catch (error) {
      this.#doubt = "tail";
      // Tried now so that readers meet no half line, and again before the next append.
      await this.#resolveDoubt().catch(() => {});
      throw error;
    }
    this.#size += line.length;
    if (--this.#linesUntilPruning <= 0) this.#pruning = this.#prune();
  }

  async close(): Promise<void> {
    await this.#pruning;
    await this.#file.close();
  }

  #adopt(size: number, lines: number, keptLines: number): void {
    this.#size = size;
    this.#linesUntilPruning = keptLines + Math.max(keptLines, MIN_SPARE_LINES) - lines;
  }

  async #resolveDoubt(): Promise<void> {
    const { disk } = this.#context;
    if (this.#doubt === "tail") {
      await this.#file.truncate(this.#size);
    } else {
      await disk.syncFolder(dirname(this.#file.path));
      this.#size = (await disk.read(this.#file.path)).length;
    }
    this.#doubt = undefined;
  }

  /** Runs after the checkpoint is acknowledged, and a failure only postpones it. */
  async #prune(): Promise<void> {
    const { disk, logger } = this.#context;
    const { path } = this.#file;
    try {
      const scan = await scanFile(disk, dirname(path), CHECKPOINTS_FILE);
      if (scan.damage.length > 0 && scan.bytes) {
        logger.warn({ path, damage: scan.damage }, "Setting damaged checkpoints aside");
        await setAside(disk, path, scan.bytes);
      }
      const kept = retained(scan.good).map(({ line }) => line);
      const bytes = Buffer.concat(kept.reverse());
      await this.#file.close();
      this.#doubt = "file";
      await replaceFile(disk, path, bytes);
      this.#doubt = undefined;
      this.#adopt(bytes.length, kept.length, kept.length);
    } catch (error) {
      this.#linesUntilPruning = MIN_SPARE_LINES;
      logger.warn({ path, err: error }, "Old checkpoints could not be pruned");
    }
    this.#pruning = undefined;
  }
}
