import { join } from "node:path";
import { allEnded } from "../concurrency.ts";
import { SaveError } from "../errors.ts";
import { type FolderContext, foldersOf } from "./layout.ts";
import { ensureFolder, writeNewFile } from "./syncedWrites.ts";

/** No id is written with a dot, so no reader takes it for a save or an entry. */
const PROBE_NAME = ".probe";
/** Room for a full journal, and for every open game's next checkpoints. */
const RESERVE_BYTES = 256 * 1024 * 1024;
/** The reserve on a disk that is too small for that. */
const RESERVE_SHARE = 1 / 8;

/** Rejects with `no-space` once only the reserve is left, which is for the saves that exist. */
export async function requireSpace({ disk, layout }: FolderContext): Promise<void> {
  const { freeBytes, totalBytes } = await disk.space(layout.root);
  if (freeBytes >= Math.min(RESERVE_BYTES, totalBytes * RESERVE_SHARE)) return;
  throw new SaveError("no-space", "The disk is nearly full, so no new save can be made.");
}

/** Rejects unless a file can be made in each part of the folder, and synced. */
export async function probeFolders(context: FolderContext): Promise<void> {
  const { disk, layout } = context;
  const probe = async (folder: string) => {
    const path = join(folder, PROBE_NAME);
    await ensureFolder(disk, folder);
    const bytes = Buffer.alloc(folder === layout.scratch ? 4096 : 0);
    await writeNewFile(disk, path, bytes).finally(() => disk.remove(path));
  };
  await allEnded(foldersOf(layout).map(probe));
  await requireSpace(context);
}
