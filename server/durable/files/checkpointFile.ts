import { dirname } from "node:path";
import { AUTOSAVE, type SaveRecord } from "../store/records.ts";
import { retained } from "../store/retention.ts";
import { CHECKPOINTS_FILE, type FolderContext } from "./layout.ts";
import { encodeRecord } from "./recordCodec.ts";
import { type FileScan, scanFile } from "./scan.ts";
import { replaceFile, setAside, writeInto } from "./syncedWrites.ts";

/** Pruning rewrites the file, so it waits until at least this many lines can go. */
const MIN_SPARE_LINES = 32;

/** A whole checkpoints file for these records, given newest first. It is never empty. */
export async function encodeCheckpoints(records: readonly SaveRecord[]): Promise<Buffer> {
  const checkpoints = records.filter(({ header }) => header.kind !== AUTOSAVE);
  const lines = checkpoints.length > 0 ? checkpoints : records.slice(0, 1).map(asRecovered);
  return Buffer.concat(await Promise.all(lines.toReversed().map((record) => encodeRecord(record))));
}

function asRecovered({ header, document }: SaveRecord): SaveRecord {
  return { header: { ...header, kind: "recovered" }, document };
}

/** A save's history: a checkpoint is one line, added with one synced write. One call at a time. */
export class CheckpointFile {
  readonly path: string;
  /** Where the last acknowledged line ends. */
  size = 0;

  readonly #context: FolderContext;
  #linesUntilPruning = 0;
  /** What a failure left uncertain: the bytes past `size`, or which file has the name. */
  #doubt: "tail" | "file" | undefined;

  constructor(context: FolderContext, scan: FileScan) {
    this.#context = context;
    this.path = scan.path;
    this.#adopt(scan.bytes?.length ?? 0, scan.good.length, retained(scan.good).length);
  }

  get isDueForPruning(): boolean {
    return this.#linesUntilPruning <= 0;
  }

  async append(record: SaveRecord): Promise<void> {
    if (this.#doubt) await this.#resolveDoubt();
    const line = await encodeRecord(record);
    try {
      await writeInto(this.#context.disk, this.path, line, this.size);
    } catch (error) {
      this.#doubt = "tail";
      // Tried now so that readers meet no half line, and again before the next append.
      await this.#resolveDoubt().catch(() => {});
      throw error;
    }
    this.size += line.length;
    this.#linesUntilPruning--;
  }

  /** A failure only postpones it. */
  async prune(): Promise<void> {
    const { disk, logger } = this.#context;
    const { path } = this;
    try {
      const scan = await scanFile(disk, dirname(path), CHECKPOINTS_FILE);
      if (scan.damage.length > 0 && scan.bytes) {
        logger.warn({ path, damage: scan.damage }, "Setting damaged checkpoints aside");
        await setAside(disk, path, scan.bytes);
      }
      const kept = retained(scan.good).map(({ line }) => line);
      const bytes = Buffer.concat(kept.reverse());
      this.#doubt = "file";
      await replaceFile(disk, path, bytes);
      this.#doubt = undefined;
      this.#adopt(bytes.length, kept.length, kept.length);
    } catch (error) {
      this.#linesUntilPruning = MIN_SPARE_LINES;
      logger.warn({ path, err: error }, "Old checkpoints could not be pruned");
    }
  }

  #adopt(size: number, lines: number, keptLines: number): void {
    this.size = size;
    this.#linesUntilPruning = keptLines + Math.max(keptLines, MIN_SPARE_LINES) - lines;
  }

  async #resolveDoubt(): Promise<void> {
    const { disk } = this.#context;
    if (this.#doubt === "tail") {
      const file = await disk.open(this.path, "existing");
      await file.truncate(this.size).finally(() => file.close());
    } else {
      await disk.syncFolder(dirname(this.path));
      this.size = (await disk.read(this.path)).length;
    }
    this.#doubt = undefined;
  }
}
