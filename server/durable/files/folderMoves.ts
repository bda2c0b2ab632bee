import { randomUUID } from "node:crypto";
import { dirname, join } from "node:path";
import { allEnded } from "../concurrency.ts";
import type { Disk } from "./disk.ts";
import type { Layout } from "./layout.ts";
import { renamePatiently } from "./syncedWrites.ts";

const SCRATCH_NAME = /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/;

/** Moves saves between the parts of a saves folder, so that a power cut undoes no finished move. */
export class FolderMoves {
  readonly #disk: Disk;
  readonly #layout: Layout;
  #failures = 0;
  #settledFailures = 0;

  constructor(disk: Disk, layout: Layout) {
    this.#disk = disk;
    this.#layout = layout;
  }

  async move(from: string, to: string): Promise<void> {
    await renamePatiently(this.#disk, from, to);
    try {
      await this.#sync([dirname(to), dirname(from)]);
    } catch (error) {
      await this.#disk.rename(to, from).catch(() => {});
      this.#failures++;
      throw error;
    }
  }

  /**
   * After a failed move a power cut could put the save in either place, and take later writes
   * along. Call this before changing anything: it costs nothing unless a move has failed.
   */
  async settle(): Promise<void> {
    const failures = this.#failures;
    if (failures === this.#settledFailures) return;
    const { present, deleted, scratch } = this.#layout;
    await this.#sync([present, deleted, scratch]);
    this.#settledFailures = Math.max(this.#settledFailures, failures);
  }

  /** Lends `work` a path that no reader looks at, and clears it if `work` fails. */
  async inScratch(work: (path: string) => Promise<void>): Promise<void> {
    const path = join(this.#layout.scratch, randomUUID());
    try {
      await work(path);
    } catch (error) {
      await this.settle()
        .then(() => this.#disk.remove(path))
        .catch(() => {});
      throw error;
    }
  }

  /** Removes what a killed process left half made or half destroyed, and nothing else. */
  async clearScratch(): Promise<void> {
    const { scratch } = this.#layout;
    const ours = (await this.#disk.list(scratch)).filter((name) => SCRATCH_NAME.test(name));
    await allEnded(ours.map((name) => this.#disk.remove(join(scratch, name))));
  }

  #sync(folders: string[]): Promise<void> {
    return allEnded(folders.map((folder) => this.#disk.syncFolder(folder)));
  }
}
