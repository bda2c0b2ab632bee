import { dirname } from "node:path";
import { DAMAGED, type StoredValue } from "../store/store.ts";
import { type Disk, ifMissing, isUnreadable } from "./disk.ts";
import { decodeValue, encodeValue } from "./recordCodec.ts";
import { replaceFile, setAside } from "./syncedWrites.ts";

export async function readValue(disk: Disk, path: string): Promise<StoredValue> {
  try {
    return decodeValue(await disk.read(path)) ?? DAMAGED;
  } catch (error) {
    return isUnreadable(error) ? DAMAGED : ifMissing(error);
  }
}

/** `ValueStore.swap` for one file, which nothing else may change meanwhile. */
export async function swapValue(
  disk: Disk,
  path: string,
  expected: StoredValue,
  next: string | undefined,
): Promise<boolean> {
  if ((await readValue(disk, path)) !== expected) return false;
  if (expected === DAMAGED) {
    await disk.read(path).then(
      (bytes) => setAside(disk, path, bytes),
      () => disk.rename(path, `${path}.${Date.now()}.damaged`),
    );
  }
  // Also when nothing changes: what was read may be left from a write that failed to sync.
  if (next !== undefined) await replaceFile(disk, path, encodeValue(next));
  else {
    await disk.remove(path);
    await disk.syncFolder(dirname(path));
  }
  return true;
}
