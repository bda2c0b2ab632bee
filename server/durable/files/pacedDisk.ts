import pLimit from "p-limit";
import type { Disk } from "./disk.ts";

const NODE_THREADS = 4;
/** One for the journal, and one for reads. */
const SPARED_THREADS = 2;
/** Each holds a descriptor, and a crowd of requests must leave some for saving. */
const READS_AT_ONCE = 64;

/**
 * A sync holds one of Node's I/O threads for as long as the disk takes. This lets syncs have all but
 * a few, so that however many records are waiting, the journal never queues behind them.
 */
export function pacedDisk(disk: Disk): Disk {
  const threads = Number(process.env.UV_THREADPOOL_SIZE) || NODE_THREADS;
  const inTurn = pLimit(Math.max(1, threads - SPARED_THREADS));
  const reading = pLimit(READS_AT_ONCE);
  return {
    read: (path, range) => reading(() => disk.read(path, range)),
    stateOf: (path) => disk.stateOf(path),
    list: (folder) => disk.list(folder),
    makeFolder: (path) => disk.makeFolder(path),
    rename: (from, to) => disk.rename(from, to),
    remove: (path) => disk.remove(path),
    lock: (path) => disk.lock(path),
    space: (folder) => disk.space(folder),
    syncFile: (path) => inTurn(() => disk.syncFile(path)),
    syncFolder: (path) => inTurn(() => disk.syncFolder(path)),
    async open(path, mode) {
      const file = await disk.open(path, mode);
      return {
        write: (bytes, position) => inTurn(() => file.write(bytes, position)),
        truncate: (size) => file.truncate(size),
        close: () => file.close(),
      };
    },
  };
}
