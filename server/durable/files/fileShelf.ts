import { basename, dirname } from "node:path";
import { type Adapter, Low } from "lowdb";
import { isSaveError, SaveError } from "../errors.ts";
import type { Shelf } from "../store/store.ts";
import { type Disk, ifMissing } from "./disk.ts";
import { decodeValue, encodeValue } from "./recordCodec.ts";
import { replaceFile, setAside } from "./syncedWrites.ts";

/** Boxed, because lowdb takes `0`, `false` and `null` for no data. */
type Box = { value: unknown };

/** The lowdb adapter of one small value: checksummed, synced and replaced atomically. */
export class ValueAdapter implements Adapter<Box> {
  readonly #disk: Disk;
  readonly #path: string;

  constructor(disk: Disk, path: string) {
    this.#disk = disk;
    this.#path = path;
  }

  async read(): Promise<Box> {
    const bytes = await this.#disk.read(this.#path).catch(ifMissing);
    const value = bytes && decodeValue(bytes);
    if (bytes && value === undefined) {
      throw new SaveError("damaged", `${basename(this.#path)} is cut short or fails its checksum`);
    }
    return { value };
  }

  async write({ value }: Box): Promise<void> {
    if (value !== undefined) return replaceFile(this.#disk, this.#path, encodeValue(value));
    await this.#disk.remove(this.#path);
    await this.#disk.syncFolder(dirname(this.#path));
  }
}

export type ShelfPlacement = {
  /** Where the key's value may be, in the order to look. */
  pathsOf(key: string): string[];
  /** Runs `change` with the key's file, while nothing else changes or moves it. */
  exclusively<Result>(key: string, change: (path: string) => Promise<Result>): Promise<Result>;
};

/** A file for each key. */
export function fileShelf(disk: Disk, { pathsOf, exclusively }: ShelfPlacement): Shelf {
  const lowAt = (path: string) => new Low<Box>(new ValueAdapter(disk, path), { value: undefined });
  return {
    async read(key) {
      for (const path of pathsOf(key)) {
        const low = lowAt(path);
        await low.read();
        if (low.data.value !== undefined) return low.data.value;
      }
      return undefined;
    },

    update: (key, change) =>
      exclusively(key, async (path) => {
        const low = lowAt(path);
        await low.read();
        low.data.value = change(low.data.value);
        // Also when nothing changes: what was read may be left from a write that failed to sync.
        await low.write();
        return low.data.value;
      }),

    write: (key, value) =>
      exclusively(key, async (path) => {
        const low = lowAt(path);
        await low.read().catch(async (error) => {
          if (!isSaveError(error, "damaged")) throw error;
          await setAside(disk, path, await disk.read(path));
        });
        low.data.value = value;
        await low.write();
      }),
  };
}
