import { basename, join } from "node:path";
import { allEnded } from "../concurrency.ts";
import { isSaveError, SaveError } from "../errors.ts";
import { type FileState, ifMissing } from "./disk.ts";
import { CHECKPOINTS_FILE, type FolderContext, foldersOf } from "./layout.ts";
import { ensureFolder } from "./syncedWrites.ts";

/** This process's right to change a saves folder, which it confirms before it calls anything saved. */
export class FolderLock {
  readonly #context: FolderContext;
  #unlocks: (() => Promise<void>)[] = [];
  #mark: FileState | undefined;
  #retaking: Promise<void> | undefined;
  #loss: SaveError | undefined;

  constructor(context: FolderContext) {
    this.#context = context;
  }

  /** False if the folder or its mark was removed or replaced: another process could then take it. */
  get isInPlace(): boolean {
    const { disk, layout } = this.#context;
    return this.#mark !== undefined && disk.stateOf(layout.mark)?.ino === this.#mark.ino;
  }

  /** Makes the folder and its parts if need be. Rejects with `held` or `unusable`. */
  async take(): Promise<void> {
    const { disk, layout } = this.#context;
    await ensureFolder(disk, layout.root);
    await requireOurs(this.#context);
    try {
      for (const path of [layout.lock, layout.mark]) {
        this.#unlocks.push((await disk.lock(path)) ?? (await this.#refuse(path)));
      }
      await allEnded(foldersOf(layout).map((path) => ensureFolder(disk, path)));
      // A killed process may have moved a save without syncing.
      await allEnded([layout.root, ...foldersOf(layout)].map((path) => disk.syncFolder(path)));
      this.#mark = disk.stateOf(layout.mark);
    } catch (error) {
      await this.release();
      throw error;
    }
  }

  /** Takes the folder again if it has slipped away. Rejects with `ownership-lost` if another has it. */
  async confirm(): Promise<void> {
    if (this.#loss) throw this.#loss;
    if (this.isInPlace) return;
    this.#retaking ??= this.#retake().finally(() => {
      this.#retaking = undefined;
    });
    await this.#retaking;
  }

  async release(): Promise<void> {
    this.#mark = undefined;
    for (const unlock of this.#unlocks.splice(0)) await unlock().catch(() => {});
  }

  async #retake(): Promise<void> {
    const { layout, logger } = this.#context;
    if (this.#mark) logger.error({ path: layout.root }, "The saves folder was moved or replaced");
    await this.release();
    await this.take().catch((error) => {
      if (!isSaveError(error, "held")) throw error;
      this.#loss = new SaveError("ownership-lost", error.message);
      throw this.#loss;
    });
  }

  async #refuse(path: string): Promise<never> {
    const { disk, layout } = this.#context;
    const pid = await disk.read(path).then(Number, () => 0);
    const owner = pid ? `another process (pid ${pid})` : "another process";
    throw new SaveError("held", `The saves folder ${layout.root} is in use by ${owner}.`);
  }
}

/** Without the mark, as from a backup tool that skips dot files, a folder has to look like ours. */
async function requireOurs({ disk, layout }: FolderContext): Promise<void> {
  if (disk.stateOf(layout.mark)) return;
  for (const folder of [layout.present, layout.deleted]) {
    const names = (await disk.list(folder).catch(ifMissing)) ?? [];
    if (names.some((name) => disk.stateOf(join(folder, name, CHECKPOINTS_FILE)))) return;
  }
  const parts = [layout.lock, layout.present, layout.deleted, layout.entries];
  if (parts.every((path) => disk.stateOf(path))) return;

  const lock = await disk.read(layout.lock).catch(ifMissing);
  const inTheWay = Number.isNaN(Number(lock ?? 0)) ? [layout.lock] : [];
  for (const folder of foldersOf(layout)) {
    if (disk.stateOf(folder) && (await disk.list(folder)).length > 0) inTheWay.push(folder);
  }
  if (inTheWay[0] === undefined) return;
  const message = `${layout.root} is not a saves folder, and has a "${basename(inTheWay[0])}" of its own. Choose an empty or a new folder.`;
  throw new SaveError("unusable", message);
}
