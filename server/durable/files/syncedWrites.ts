import { dirname } from "node:path";
import { crc32 } from "node:zlib";
import pRetry from "p-retry";
import { type Disk, hasCode, type SyncedFile } from "./disk.ts";

export async function writeAll(file: SyncedFile, bytes: Buffer, position: number): Promise<void> {
  let written = await file.write(bytes, position);
  while (written < bytes.length) {
    written += await file.write(bytes.subarray(written), position + written);
  }
}

/** The file's name is not safe until its folder is synced. */
export async function writeNewFile(disk: Disk, path: string, bytes: Buffer): Promise<void> {
  const file = await disk.open(path, "new");
  await writeAll(file, bytes, 0).finally(() => file.close());
}

/** Opens the file for this one write, so that a game in play holds no descriptor. */
export async function writeInto(disk: Disk, path: string, bytes: Buffer, position: number) {
  const file = await disk.open(path, "existing");
  await writeAll(file, bytes, position).finally(() => file.close());
}

/** Windows refuses a rename while a virus scanner or a reader holds the file. */
export function renamePatiently(disk: Disk, from: string, to: string): Promise<void> {
  return pRetry(() => disk.rename(from, to), {
    retries: 5,
    minTimeout: 5,
    shouldRetry: ({ error }) => hasCode(error, "EPERM", "EBUSY", "EACCES"),
  });
}

/** After a power cut the file is whole, old or new; it is the new one once this has resolved. */
export async function replaceFile(disk: Disk, path: string, bytes: Buffer): Promise<void> {
  const draft = `${path}.tmp`;
  try {
    await writeNewFile(disk, draft, bytes);
    await renamePatiently(disk, draft, path);
  } catch (error) {
    // Half a file would hold on to the space that a full disk needs.
    await disk.remove(draft).catch(() => {});
    throw error;
  }
  await disk.syncFolder(dirname(path));
}

/** Keeps a damaged file's bytes next to it. Named for them, so that retries make one copy. */
export function setAside(disk: Disk, path: string, bytes: Buffer): Promise<void> {
  return replaceFile(disk, `${path}.${crc32(bytes).toString(16)}.damaged`, bytes);
}

/** Makes a folder and its missing parents, so that they survive a power cut. */
export async function ensureFolder(disk: Disk, path: string): Promise<void> {
  try {
    await disk.makeFolder(path);
  } catch (error) {
    if (hasCode(error, "EEXIST")) return;
    if (!hasCode(error, "ENOENT") || dirname(path) === path) throw error;
    await ensureFolder(disk, dirname(path));
    await disk.makeFolder(path);
  }
  await disk.syncFolder(dirname(path));
}
