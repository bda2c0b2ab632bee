import fs from "node:fs";
import { mkdir, readdir, rename, rm, statfs } from "node:fs/promises";
import { createRequire } from "node:module";
import { buffer } from "node:stream/consumers";
import { promisify } from "node:util";

/** A file whose every write is on the disk by the time it resolves. */
export interface SyncedFile {
  /** Resolves with the number of bytes written, which may be short. */
  write(bytes: Buffer, position: number): Promise<number>;
  truncate(size: number): Promise<void>;
  close(): Promise<void>;
}

/** `end` is not part of it. */
export type ByteRange = { start: number; end: number };

/** Enough to tell that a path leads to another file than before, or that the file has changed. */
export type FileState = { ino: number; size: number; ctimeMs: number };

/** All that the file store asks of the operating system. Errors carry Node's `code`. */
export interface Disk {
  read(path: string, range?: ByteRange): Promise<Buffer>;
  /** `undefined` if the file cannot be reached. It is asked at every commit, so it does not wait. */
  stateOf(path: string): FileState | undefined;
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
  /** Takes a lock that ends with the process. Resolves with its release, or `undefined` if it is taken. */
  lock(path: string): Promise<(() => Promise<void>) | undefined>;
  /** Of the file system that holds the folder. */
  space(folder: string): Promise<{ freeBytes: number; totalBytes: number }>;
}

export function isSameState(one: FileState | undefined, other: FileState | undefined): boolean {
  return (
    one !== undefined &&
    one.ino === other?.ino &&
    one.size === other.size &&
    one.ctimeMs === other.ctimeMs
  );
}

export function hasCode(error: unknown, ...codes: string[]): boolean {
  return error instanceof Error && "code" in error && codes.includes(String(error.code));
}

/** For `catch`: a missing file or folder is `undefined`. */
export function ifMissing(error: unknown): undefined {
  if (!hasCode(error, "ENOENT", "ENOTDIR")) throw error;
}

/** A trouble of one file, as opposed to one of the process, such as having no descriptor left. */
export const isUnreadable = (error: unknown) => hasCode(error, "EACCES", "EPERM", "EISDIR", "EIO");

const PRIVATE_FILE = 0o600;
const PRIVATE_FOLDER = 0o700;
const { O_CREAT, O_DIRECTORY, O_DSYNC, O_RDONLY, O_RDWR, O_TRUNC, O_WRONLY } = fs.constants;
// O_DSYNC saves a second trip to an I/O thread. On macOS it leaves the bytes in the drive's cache,
// which only libuv's fsync flushes, and on Windows Node does not have it.
const SYNCS_AS_IT_WRITES = process.platform === "linux";
const WRITING = SYNCS_AS_IT_WRITES ? O_WRONLY | O_DSYNC : O_WRONLY;

// Plain descriptors: a commit through a FileHandle costs noticeably more CPU.
const open = promisify(fs.open);
const close = promisify(fs.close);
const write = promisify(fs.write);
const fsync = promisify(fs.fsync);
const ftruncate = promisify(fs.ftruncate);
const read = promisify(fs.read);
const writeFile = promisify(fs.writeFile);

/**
 * Node's `readFile` makes four trips to an I/O thread, which cost more than a small file does.
 * Only two of its calls can wait for the disk.
 */
async function readFile(path: string): Promise<Buffer> {
  const descriptor = await open(path, "r");
  try {
    const bytes = Buffer.allocUnsafe(fs.fstatSync(descriptor).size);
    let length = 0;
    do {
      const { bytesRead } = await read(descriptor, bytes, length, bytes.length - length, length);
      if (bytesRead === 0) break;
      length += bytesRead;
    } while (length < bytes.length);
    return bytes.subarray(0, length);
  } finally {
    fs.closeSync(descriptor);
  }
}

async function sync(path: string, flags: number): Promise<void> {
  const descriptor = await open(path, flags);
  await fsync(descriptor).finally(() => close(descriptor));
}

/**
 * The package's own loader finds no build for musl, although its Linux build needs nothing that musl
 * lacks. So the build is loaded by its path, and package.json pins the version.
 */
function lockWholeFile(descriptor: number): void {
  const build = `prebuilds/${process.platform}-${process.arch}/fs-native-extensions.node`;
  const require = createRequire(import.meta.url);
  const addon = require(require.resolve("fs-native-extensions").replace(/index\.js$/, build));
  addon.tryLock(descriptor, 0, 0, true);
}

export const nodeDisk: Disk = {
  read: (path, range) =>
    range ? buffer(fs.createReadStream(path, { ...range, end: range.end - 1 })) : readFile(path),
  list: (folder) => readdir(folder),
  makeFolder: (path) => mkdir(path, PRIVATE_FOLDER).then(() => {}),
  // Only Windows needs the right to write for it, which a host may have taken away.
  syncFile: (path) => sync(path, process.platform === "win32" ? O_RDWR : O_RDONLY),
  // Windows cannot sync a folder.
  syncFolder: async (path) => (process.platform === "win32" ? undefined : sync(path, O_DIRECTORY)),
  rename,
  remove: (path) => rm(path, { recursive: true, force: true }),

  stateOf(path) {
    try {
      return fs.statSync(path);
    } catch {
      return undefined;
    }
  },

  async space(folder) {
    const { bavail, blocks, bsize } = await statfs(folder);
    return { freeBytes: bavail * bsize, totalBytes: blocks * bsize };
  },

  async open(path, mode) {
    const flags = mode === "new" ? WRITING | O_CREAT | O_TRUNC : WRITING;
    const descriptor = await open(path, flags, PRIVATE_FILE);
    return {
      async write(bytes, position) {
        const { bytesWritten } = await write(descriptor, bytes, 0, bytes.length, position);
        if (!SYNCS_AS_IT_WRITES) await fsync(descriptor);
        return bytesWritten;
      },
      truncate: (size) => ftruncate(descriptor, size),
      close: () => close(descriptor),
    };
  },

  async lock(path) {
    const descriptor = await open(path, O_RDWR | O_CREAT, PRIVATE_FILE);
    try {
      lockWholeFile(descriptor);
    } catch (error) {
      await close(descriptor);
      if (hasCode(error, "EAGAIN", "EBUSY")) return undefined;
      throw error;
    }
    // The pid only improves a message, so a full disk must not stop the start here.
    await writeFile(descriptor, `${process.pid}`.padEnd(10)).catch(() => {});
    return () => close(descriptor);
  },
};
