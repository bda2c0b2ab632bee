import { join } from "node:path";
import { allEnded } from "../concurrency.ts";
import { SaveError } from "../errors.ts";
import { AUTOSAVE, type SaveRecord } from "../store/records.ts";
import { AutosaveFiles } from "./autosaveFiles.ts";
import { CheckpointFile, encodeCheckpoints } from "./checkpointFile.ts";
import { type FileState, ifMissing, isSameState } from "./disk.ts";
import type { HistoryCache } from "./historyCache.ts";
import { ATTACHMENT_FILE, type FolderContext, RECORD_FILES } from "./layout.ts";
import { encodeRecord } from "./recordCodec.ts";
import { type FileScan, type FolderScan, scanFolder } from "./scan.ts";
import { ensureFolder, replaceFile, setAside } from "./syncedWrites.ts";

type Files = { autosaves: AutosaveFiles; checkpoints: CheckpointFile };

/**
 * The records of one save, for its owner. It knows the state in which it left each file, so it
 * notices when a host or a sync tool has been at them, and then writes the save again.
 */
export class SaveFolder {
  /** The bytes of the attachment, which is put back with the rest. */
  attachment: Buffer | undefined;

  readonly #context: FolderContext;
  readonly #history: HistoryCache;
  readonly #folder: string;
  readonly #paths: string[];
  readonly #states = new Map<string, FileState | undefined>();
  /** `undefined` while the files have to be mended before a write. */
  #files: Files | undefined;
  /** The file with the newest record, once that is known to be on the disk. */
  #newestPath: string | undefined;
  #newestSequence = 0;
  /** Any record above this was not written by us. */
  #highestSequence = 0;
  #changing: Promise<unknown> | undefined;

  constructor(context: FolderContext, history: HistoryCache, folder: string) {
    this.#context = context;
    this.#history = history;
    this.#folder = folder;
    this.#paths = RECORD_FILES.map((name) => join(folder, name));
  }

  /** Whether the newest record is on the disk as we left it. A write in progress may be changing it. */
  get isInPlace(): boolean {
    const path = this.#newestPath;
    if (path === undefined) return false;
    const [now, left] = [this.#context.disk.stateOf(path), this.#states.get(path)];
    if (!this.#changing) return isSameState(now, left);
    return now !== undefined && now.ino === left?.ino && now.size >= left.size;
  }

  /** Changes no byte, so that a save which is only read or refused stays untouched. */
  async open(): Promise<FolderScan | undefined> {
    const { disk } = this.#context;
    this.#noteStates();
    const scan = await scanFolder(disk, this.#folder);
    const newest = scan?.records[0];
    if (!scan || !newest) return scan;
    this.#newestSequence = this.#highestSequence = newest.header.sequence;
    const attachment = disk.read(join(this.#folder, ATTACHMENT_FILE)).catch(() => undefined);
    // What is loaded is shown as saved, so without this the save must not open.
    await this.#sync(scan).catch((cause) => {
      throw new SaveError("unavailable", "The save cannot be synced. Try again shortly.", {
        cause,
      });
    });
    const holdsNewest = ({ good }: FileScan) => good[0]?.header === newest.header;
    this.#newestPath = filesOf(scan).find(holdsNewest)?.path;
    if (scan.damage.length === 0) this.#adopt(scan);
    this.attachment = await attachment;
    return scan;
  }

  async write(record: SaveRecord): Promise<void> {
    await this.settled();
    const checkpoints = await this.#change(() => this.#write(record));
    if (!checkpoints.isDueForPruning) return;
    // After the record is acknowledged.
    void this.#change(() => checkpoints.prune().then(() => this.#noteStates([checkpoints.path])));
  }

  async settled(): Promise<void> {
    await this.#changing;
  }

  #change<Result>(work: () => Promise<Result>): Promise<Result> {
    const changed = work().finally(() => {
      this.#changing = undefined;
    });
    this.#changing = changed.catch(() => {});
    return changed;
  }

  async #write(record: SaveRecord): Promise<CheckpointFile> {
    const { kind, sequence } = record.header;
    if (!this.#paths.every((path) => this.#isUntouched(path))) this.#distrust();
    const { autosaves, checkpoints } = this.#files ?? (await this.#mend(record));
    this.#highestSequence = Math.max(this.#highestSequence, sequence);
    const isNewest = sequence >= this.#newestSequence;
    const autosave = () =>
      this.#writing(autosaves.paths, () => autosaves.write(asAutosave(record)));
    let path = checkpoints.path;
    if (kind === AUTOSAVE) path = await autosave();
    else {
      await this.#writing([path], () => this.#history.append(this.#folder, checkpoints, record));
      // Else the game would open as "recovered" if no autosave came after the failed one.
      if (isNewest && autosaves.mayBeTorn) await autosave().catch(() => {});
    }
    if (!this.#files) throw new Error(`${this.#folder} was changed by another program.`);
    if (isNewest) [this.#newestPath, this.#newestSequence] = [path, sequence];
    return checkpoints;
  }

  /** Notes the state in which `write` leaves these files, and whether they are still the same ones. */
  #writing<Result>(paths: readonly string[], write: () => Promise<Result>): Promise<Result> {
    return write().finally(() => {
      const before = paths.map((path) => this.#states.get(path)?.ino);
      this.#noteStates(paths);
      if (paths.some((path, at) => this.#states.get(path)?.ino !== before[at])) this.#distrust();
    });
  }

  #distrust(): void {
    this.#files = this.#newestPath = undefined;
  }

  /** Sets aside whatever is damaged or is not from this game's past, and fills the gaps. */
  async #mend(incoming: SaveRecord): Promise<Files> {
    const { disk, logger } = this.#context;
    await ensureFolder(disk, this.#folder);
    const scan = await this.#scan();
    await this.#sync(scan);
    const isOurs = ({ header }: SaveRecord) => header.sequence <= this.#highestSequence;
    const ours = scan.records.filter(isOurs);
    const newest = ours[0] ?? incoming;
    for (const file of filesOf(scan)) {
      if (file.damage.length === 0 && file.good.every(isOurs)) continue;
      logger.warn({ path: file.path, damage: file.damage }, "Setting a file aside");
      if (file.bytes?.length) await setAside(disk, file.path, file.bytes);
      const bytes =
        file === scan.checkpoints
          ? encodeCheckpoints(ours.length > 0 ? ours : [asAutosave(incoming)])
          : encodeRecord(asAutosave(newest));
      await replaceFile(disk, file.path, await bytes);
    }
    const attachmentPath = join(this.#folder, ATTACHMENT_FILE);
    if (this.attachment && !(await disk.read(attachmentPath).catch(ifMissing))) {
      await replaceFile(disk, attachmentPath, this.attachment);
    }
    this.#noteStates();
    return this.#adopt(await this.#scan());
  }

  async #scan(): Promise<FolderScan> {
    const scan = await scanFolder(this.#context.disk, this.#folder);
    if (!scan) throw new Error(`${this.#folder} is gone.`);
    return scan;
  }

  /** A killed process, or a host's copy, can leave records that are readable but not on the disk. */
  #sync(scan: FolderScan): Promise<void> {
    const { disk } = this.#context;
    const found = filesOf(scan).filter(({ bytes }) => bytes);
    return allEnded([
      disk.syncFolder(this.#folder),
      ...found.map(({ path }) => disk.syncFile(path)),
    ]);
  }

  #adopt(scan: FolderScan): Files {
    this.#files = {
      autosaves: new AutosaveFiles(this.#context.disk, scan.autosaves),
      checkpoints: new CheckpointFile(this.#context, scan.checkpoints),
    };
    return this.#files;
  }

  #noteStates(paths: readonly string[] = this.#paths): void {
    for (const path of paths) this.#states.set(path, this.#context.disk.stateOf(path));
  }

  #isUntouched(path: string): boolean {
    return isSameState(this.#context.disk.stateOf(path), this.#states.get(path));
  }
}

const filesOf = ({ autosaves, checkpoints }: FolderScan) => [checkpoints, ...autosaves];

function asAutosave({ header, document }: SaveRecord): SaveRecord {
  return { header: { ...header, kind: AUTOSAVE }, document };
}
