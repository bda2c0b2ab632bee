import { join } from "node:path";
import type { Adapter } from "lowdb";
import { allEnded } from "../concurrency.ts";
import { SaveError } from "../errors.ts";
import { AUTOSAVE, type SaveRecord } from "../store/store.ts";
import { CheckpointFile, encodeCheckpoints, type FileContext } from "./checkpointFile.ts";
import { KeptFile } from "./keptFile.ts";
import { AUTOSAVE_FILES, CHECKPOINTS_FILE } from "./layout.ts";
import { encodeRecord } from "./recordCodec.ts";
import { type FileScan, type FolderScan, scanFolder } from "./scan.ts";
import { replaceFile, setAside } from "./syncedWrites.ts";

/** An autosave file grows in steps and never shrinks, so most syncs have no size to record. */
const GROWTH_BYTES = 512;

type AutosaveFile = { file: KeptFile; size: number; mayBeTorn?: boolean };

type Files = {
  /** The one to overwrite next. The other holds the last good autosave. */
  older: AutosaveFile;
  newer: AutosaveFile;
  checkpoints: CheckpointFile;
};

/**
 * The lowdb adapter of one save, for its owner. It reads the newest good record of either kind.
 * It writes an autosave over the older of two files, and a checkpoint at the end of a third, so a
 * torn write can only ever hit the record being written.
 */
export class SaveFolderAdapter implements Adapter<SaveRecord | null> {
  /** What the last `read` found wrong; nothing if the folder is not there. */
  damage: string[] | undefined;

  readonly #context: FileContext;
  readonly #folder: string;
  #files: Files | undefined;
  /** What `read` found, if all was sound. The first write then need not read the history again. */
  #soundFiles: Files | undefined;

  constructor(context: FileContext, folder: string) {
    this.#context = context;
    this.#folder = folder;
  }

  /** The size of the checkpoints file, once something has been written. */
  get checkpointBytes(): number {
    return this.#files?.checkpoints.size ?? 0;
  }

  async read(): Promise<SaveRecord | null> {
    const scan = await scanFolder(this.#context.disk, this.#folder);
    this.damage = scan?.damage;
    this.#soundFiles = scan?.damage.length === 0 ? this.#filesOf(scan) : undefined;
    const newest = scan?.records[0];
    // A copy, which does not keep the whole history in memory.
    return newest ? { header: newest.header, json: newest.json } : null;
  }

  async write(record: SaveRecord | null): Promise<void> {
    if (!record) throw new Error("There is no record to write.");
    const files = await this.#ready();
    if (record.header.kind === AUTOSAVE) return this.#overwriteOlder(files, record);
    await files.checkpoints.append(record);
    // Else the game would open as "recovered" if no autosave came after the failed one.
    if (files.older.mayBeTorn) await this.#overwriteOlder(files, record).catch(() => {});
  }

  /** Puts what `read` found on the disk. */
  async sync(): Promise<void> {
    await this.#ready();
  }

  async close(): Promise<void> {
    const files = this.#files;
    this.#files = undefined;
    await Promise.all([
      files?.older.file.close(),
      files?.newer.file.close(),
      files?.checkpoints.close(),
    ]);
  }

  async #ready(): Promise<Files> {
    this.#files ??= await this.#prepare();
    return this.#files;
  }

  async #overwriteOlder(files: Files, record: SaveRecord): Promise<void> {
    const target = files.older;
    const line = encodeRecord(record, (size) =>
      Math.max(target.size, Math.ceil(size / GROWTH_BYTES) * GROWTH_BYTES),
    );
    target.size = line.length;
    target.mayBeTorn = true;
    await target.file.write(line, 0);
    target.mayBeTorn = false;
    files.older = files.newer;
    files.newer = target;
  }

  /** Waits for the first write, so that a save which is only read or refused stays untouched. */
  async #prepare(): Promise<Files> {
    const sound = this.#soundFiles;
    this.#soundFiles = undefined;
    if (sound) {
      await this.#sync(
        [...AUTOSAVE_FILES, CHECKPOINTS_FILE].map((name) => join(this.#folder, name)),
      );
      return sound;
    }

    const scan = await this.#scan();
    const found = [...scan.autosaves, scan.checkpoints].filter(({ bytes }) => bytes);
    await this.#sync(found.map(({ path }) => path));
    const [newest] = scan.records;
    if (!newest) throw new SaveError("damaged", `${this.#folder} holds no good record.`);
    if (scan.damage.length === 0) return this.#filesOf(scan);
    await this.#mend(scan, newest);
    return this.#filesOf(await this.#scan());
  }

  /** A process that was killed can leave records that are readable but not yet on the disk. */
  #sync(paths: string[]): Promise<void> {
    const { disk } = this.#context;
    return allEnded([disk.syncFolder(this.#folder), ...paths.map((path) => disk.syncFile(path))]);
  }

  #filesOf(scan: FolderScan): Files {
    const { disk, budget } = this.#context;
    const [a, b] = scan.autosaves;
    const sequenceOf = ({ good }: FileScan) => good[0]?.header.sequence ?? 0;
    const [older, newer] = sequenceOf(a) <= sequenceOf(b) ? [a, b] : [b, a];
    const keep = ({ path, bytes }: FileScan) => ({
      file: new KeptFile(disk, path, budget),
      size: bytes?.length ?? 0,
    });
    return {
      older: keep(older),
      newer: keep(newer),
      checkpoints: new CheckpointFile(this.#context, scan.checkpoints),
    };
  }

  async #scan(): Promise<FolderScan> {
    const scan = await scanFolder(this.#context.disk, this.#folder);
    if (!scan) throw new Error(`${this.#folder} is gone.`);
    return scan;
  }

  async #mend(scan: FolderScan, newest: SaveRecord): Promise<void> {
    const { disk, logger } = this.#context;
    logger.warn({ path: this.#folder, damage: scan.damage }, "Setting damaged records aside");
    for (const file of [...scan.autosaves, scan.checkpoints]) {
      if (file.damage.length === 0) continue;
      if (file.bytes?.length) await setAside(disk, file.path, file.bytes);
      const isHistory = file === scan.checkpoints;
      const bytes = isHistory ? encodeCheckpoints(scan.records) : encodeRecord(newest);
      await replaceFile(disk, file.path, bytes);
    }
  }
}
