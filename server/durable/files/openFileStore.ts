import { resolve } from "node:path";
import { allEnded } from "../concurrency.ts";
import { isSaveError, messageOf, SaveError } from "../errors.ts";
import { consoleLogger, type Logger } from "../logger.ts";
import type { SaveStore } from "../store/store.ts";
import { type Disk, nodeDisk } from "./disk.ts";
import { FileStore } from "./fileStore.ts";
import { type Layout, layoutOf } from "./layout.ts";
import { ensureFolder } from "./syncedWrites.ts";

export type FileStoreOptions = {
  /** Takes no lock and changes no file, so it works beside a live server. */
  readOnly?: boolean;
  /** Files kept open, at three a game. Games past that open a file for each write. Default 1,500. */
  maxOpenFiles?: number;
  disk?: Disk;
  logger?: Logger;
};

/** Opens a saves folder, creating it if need be. Rejects with `held` or `unusable`. */
export async function openFileStore(
  folder: string,
  { readOnly, maxOpenFiles = 1500, disk = nodeDisk, logger = consoleLogger }: FileStoreOptions = {},
): Promise<SaveStore> {
  const layout = layoutOf(resolve(folder));
  const context = { disk, logger, budget: { remaining: maxOpenFiles } };
  try {
    if (!readOnly) return new FileStore(context, layout, await takeOver(disk, layout));
    await disk.list(layout.root);
    return new FileStore(context, layout, undefined);
  } catch (error) {
    if (isSaveError(error)) throw error;
    const message = `The saves folder ${layout.root} cannot be used: ${messageOf(error)}`;
    throw new SaveError("unusable", message, { cause: error });
  }
}

async function takeOver(disk: Disk, layout: Layout): Promise<() => Promise<void>> {
  await ensureFolder(disk, layout.root);
  const unlock = await disk.lock(layout.lock);
  if (!unlock) {
    const pid = await disk.read(layout.lock).then(
      (bytes) => Number(bytes),
      () => 0,
    );
    const owner = pid ? `another process (pid ${pid})` : "another process";
    throw new SaveError("held", `The saves folder ${layout.root} is in use by ${owner}.`);
  }
  try {
    const folders = [layout.present, layout.deleted, layout.entries];
    await allEnded(folders.map((path) => ensureFolder(disk, path)));
    // A killed process may have moved a save without syncing; what it left half made can go.
    await allEnded([layout.root, ...folders].map((path) => disk.syncFolder(path)));
    await disk.remove(layout.scratch);
    await disk.makeFolder(layout.scratch);
    return unlock;
  } catch (error) {
    await unlock();
    throw error;
  }
}
