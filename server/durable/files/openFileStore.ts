import { resolve } from "node:path";
import { isSaveError, messageOf, SaveError } from "../errors.ts";
import { consoleLogger, type Logger } from "../logger.ts";
import type { SaveStore } from "../store/store.ts";
import { type Disk, nodeDisk } from "./disk.ts";
import { FileStore } from "./fileStore.ts";
import { FolderReader } from "./folderReader.ts";
import { layoutOf } from "./layout.ts";

export type FileStoreOptions = {
  /** Takes no lock and changes no file, so it works beside a live server. */
  readOnly?: boolean;
  /** The size at which the journal begins a new file. It keeps about four. Default 8 MB. */
  segmentBytes?: number;
  disk?: Disk;
  logger?: Logger;
};

/** Opens a saves folder, creating it if need be. Rejects with `held` or `unusable`. */
export async function openFileStore(
  folder: string,
  options: FileStoreOptions = {},
): Promise<SaveStore> {
  const { readOnly, segmentBytes = 8 * 1024 * 1024 } = options;
  const { disk = nodeDisk, logger = consoleLogger } = options;
  const context = { disk, logger, layout: layoutOf(resolve(folder)) };
  try {
    if (readOnly) {
      await disk.list(context.layout.root);
      return new FolderReader(context).asReadOnlyStore();
    }
    const store = new FileStore(context, segmentBytes);
    await store.start();
    return store;
  } catch (error) {
    if (isSaveError(error)) throw error;
    const message = `The saves folder ${context.layout.root} cannot be used: ${messageOf(error)}`;
    throw new SaveError("unusable", message, { cause: error });
  }
}
