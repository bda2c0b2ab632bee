import fs from "node:fs";
import { mkdir, readdir, rename, rm, stat } from "node:fs/promises";
import { buffer } from "node:stream/consumers";
import { promisify } from "node:util";
import { tryLock } from "fs-native-extensions";

/** A file whose every write is on the disk by the time it resolves. */
export interface SyncedFile {
  /** Resolves with the number of bytes written, which may be short. */
  write(bytes: Buffer, position: number): Promise<number>;
  truncate(size: number): Promise<void>;
  close(): Promise<void>;
}

/** `end` is not part of it. */
export type ByteRange = { start: number; end: number };

/** All that the file store asks of the operating system. Errors carry Node's `code`. */
export interface Disk {
  read(path: string, range?: ByteRange): Promise<Buffer>;
  /** Any text that is different once the file has changed. */
  stamp(path: string): Promise<string>;
  list(folder: string): Promise<string[]>;
  makeFolder(path: string): Promise<void>;
  /** `new` creates the file or empties it. */
  open(path: string, mode: "new" | "existing"): Promise<SyncedFile>;
  /** Puts a file's bytes on the disk. */
  syncFile(path: string): Promise<void>;
  /** Puts a folder's list of names on the disk. */
  syncFolder(path: string): Promise<void>;
  rename(from: string, to: string): Promise<void>;
  /** Removes a file or a whole folder, if it is there. */
  remove(path: string): Promise<void>;
  /** Takes a lock that ends with the process. Resolves with its release, or nothing if it is taken. */
  lock(path: string): Promise<(() => Promise<void>) | undefined>;
}

export function hasCode(error: unknown, ...codes: string[]): boolean {
  return error instanceof Error && "code" in error && codes.includes(String(error.code));
}

/** For `catch`: a missing file or folder is `undefined`. */
export function ifMissing(error: unknown): undefined {
  if (!hasCode(error, "ENOENT", "ENOTDIR")) throw error;
}

const PRIVATE_FILE = 0o600;
const PRIVATE_FOLDER = 0o700;
const { O_CREAT, O_DIRECTORY, O_DSYNC, O_RDWR, O_TRUNC, O_WRONLY } = fs.constants;
// Node does not name the flag on Windows, where libuv takes this value for it.
const SYNCED = O_WRONLY | (process.platform === "win32" ? 0x04000000 : O_DSYNC);

// Plain descriptors: a commit through a FileHandle costs noticeably more CPU.
const open = promisify(fs.open);
const close = promisify(fs.close);
const fsync = promisify(fs.fsync);
const ftruncate = promisify(fs.ftruncate);
const readFile = promisify(fs.readFile);
const writeFile = promisify(fs.writeFile);

async function sync(path: string, flags: number): Promise<void> {
  const descriptor = await open(path, flags);
  await fsync(descriptor).finally(() => close(descriptor));
}

export const nodeDisk: Disk = {
  read: (path, range) =>
    range ? buffer(fs.createReadStream(path, { ...range, end: range.end - 1 })) : readFile(path),
  stamp: (path) => stat(path).then(({ ino, size, ctimeMs }) => `${ino} ${size} ${ctimeMs}`),
  list: (folder) => readdir(folder),
  makeFolder: (path) => mkdir(path, PRIVATE_FOLDER).then(() => {}),
  syncFile: (path) => sync(path, O_RDWR),
  // Windows cannot sync a folder.
  syncFolder: async (path) => (process.platform === "win32" ? undefined : sync(path, O_DIRECTORY)),
  rename,
  remove: (path) => rm(path, { recursive: true, force: true }),

  async open(path, mode) {
    const flags = mode === "new" ? SYNCED | O_CREAT | O_TRUNC : SYNCED;
    const descriptor = await open(path, flags, PRIVATE_FILE);
    return {
      write: (bytes, position) =>
        new Promise((resolve, reject) => {
          fs.write(descriptor, bytes, 0, bytes.length, position, (error, written) =>
            error ? reject(error) : resolve(written),
          );
        }),
      truncate: (size) => ftruncate(descriptor, size),
      close: () => close(descriptor),
    };
  },

  async lock(path) {
    const descriptor = await open(path, O_RDWR | O_CREAT, PRIVATE_FILE);
    let isLocked = false;
    try {
      isLocked = tryLock(descriptor);
    } finally {
      if (!isLocked) await close(descriptor);
    }
    if (!isLocked) return undefined;
    // The pid only improves a message, so a full disk must not stop the start here.
    await writeFile(descriptor, `${process.pid}`.padEnd(10)).catch(() => {});
    return () => close(descriptor);
  },
};
