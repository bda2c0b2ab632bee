import type { Disk, SyncedFile } from "./disk.ts";
import { writeAll } from "./syncedWrites.ts";

/** How many more files may stay open. Shared by all the saves of a store. */
export type OpenFileBudget = { remaining: number };

/**
 * A file that stays open between writes, so that a commit is one system call.
 * Once the budget is spent it is opened for each write instead.
 */
export class KeptFile {
  readonly path: string;
  readonly #disk: Disk;
  readonly #budget: OpenFileBudget;
  #file: SyncedFile | undefined;

  constructor(disk: Disk, path: string, budget: OpenFileBudget) {
    this.#disk = disk;
    this.path = path;
    this.#budget = budget;
  }

  write(bytes: Buffer, position: number): Promise<void> {
    return this.#use((file) => writeAll(file, bytes, position));
  }

  truncate(size: number): Promise<void> {
    return this.#use((file) => file.truncate(size));
  }

  async close(): Promise<void> {
    const file = this.#file;
    if (!file) return;
    this.#file = undefined;
    this.#budget.remaining++;
    // Every write was synced, so a failure to close loses nothing.
    await file.close().catch(() => {});
  }

  async #use(action: (file: SyncedFile) => Promise<void>): Promise<void> {
    if (!this.#file) {
      this.#file = await this.#disk.open(this.path, "existing");
      this.#budget.remaining--;
    }
    try {
      await action(this.#file);
    } catch (error) {
      await this.close();
      throw error;
    }
    if (this.#budget.remaining < 0) await this.close();
  }
}
