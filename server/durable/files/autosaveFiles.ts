import type { SaveRecord } from "../store/records.ts";
import type { Disk } from "./disk.ts";
import { encodeRecord } from "./recordCodec.ts";
import type { FileScan } from "./scan.ts";
import { writeInto } from "./syncedWrites.ts";

/** The files grow in steps and never shrink, so most writes need no new space, even on a full disk. */
const GROWTH_BYTES = 1024;

/**
 * A save's autosave, kept twice. The copies are overwritten one after the other, so a torn write
 * leaves the other whole, and rot in one loses nothing. One call at a time.
 */
export class AutosaveFiles {
  /** A write failed, and no later one has mended its file. */
  mayBeTorn = false;

  /** The one that can best be spared comes first. */
  readonly paths: [string, string];

  readonly #disk: Disk;
  #size: number;

  constructor(disk: Disk, [a, b]: readonly [FileScan, FileScan]) {
    const sequenceOf = ({ good }: FileScan) => good[0]?.header.sequence ?? 0;
    this.#disk = disk;
    this.paths = sequenceOf(a) <= sequenceOf(b) ? [a.path, b.path] : [b.path, a.path];
    this.#size = Math.max(a.bytes?.length ?? 0, b.bytes?.length ?? 0);
  }

  /** Resolves with a file that holds the record. It is stored even if the second copy fails. */
  async write(record: SaveRecord): Promise<string> {
    const line = await encodeRecord(record, (size) =>
      Math.max(this.#size, Math.ceil(size / GROWTH_BYTES) * GROWTH_BYTES),
    );
    this.#size = line.length;
    const [first, second] = this.paths;
    this.mayBeTorn = true;
    await writeInto(this.#disk, first, line, 0);
    try {
      await writeInto(this.#disk, second, line, 0);
      this.mayBeTorn = false;
    } catch {
      this.paths.reverse();
    }
    return first;
  }
}
