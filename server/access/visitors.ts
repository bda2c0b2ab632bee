import type { Access } from "./access.ts";
import { isUnplayed } from "./unplayed.ts";

/** A game must be found closed twice in a row, so a reload or a lost connection never costs it. */
const SWEEP_EVERY_MS = 2 * 60_000;

/**
 * Removes the games of those who pressed Play, touched nothing and left. Pressing it again gives
 * them the same, so there is nothing to keep or to undo.
 */
export class Visitors {
  /** By the id of each game that this process made for one: whether it was closed at the last sweep. */
  private readonly watched = new Map<string, boolean>();
  private readonly timer: NodeJS.Timeout;

  constructor(
    private readonly access: Access,
    sweepEveryMs = SWEEP_EVERY_MS,
  ) {
    this.timer = setTimeout(() => this.sweep().then(() => this.timer.refresh()), sweepEveryMs);
    this.timer.unref();
  }

  watch(gameId: string): void {
    this.watched.set(gameId, false);
  }

  close(): void {
    this.watched.clear();
    clearTimeout(this.timer);
  }

  private async sweep(): Promise<void> {
    const { saves } = this.access.games;
    for (const [id, wasClosed] of this.watched) {
      try {
        const isClosed = (await saves.store.holderOf(id)) === undefined;
        this.watched.set(id, isClosed);
        if (!isClosed || !wasClosed) continue;
        this.watched.delete(id);
        await this.removeIfUntouched(id);
      } catch (error) {
        saves.logger.warn({ err: error, saveId: id }, "a visitor's unplayed game was kept");
      }
    }
  }

  private async removeIfUntouched(id: string): Promise<void> {
    const { games, players } = this.access;
    const game = await games.find(id);
    if (!game?.roster?.isVisit || !(await isUnplayed(games.saves, game))) return;
    await games.saves.destroy(id);
    for (const { player } of game.roster.members) if (player) await players.forget(player, id);
  }
}
