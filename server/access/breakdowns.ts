import QuickLRU from "quick-lru";
import type { Visit } from "./catalog.ts";
import { Refusal } from "./refusal.ts";

const BREAKDOWNS_IN_A_ROW = 3;
const FORGOTTEN_AFTER_MS = 60_000;

interface Streak {
  count: number;
  /** The game's newest record when it was first refused. */
  refusedAt?: number;
}

/** Stops players from rejoining for ever a game whose rules throw each time that it opens. */
export class Breakdowns {
  private readonly streaks = new QuickLRU<string, Streak>({
    maxSize: 10_000,
    maxAge: FORGOTTEN_AFTER_MS,
  });

  readonly note = (gameId: string): void => {
    this.streaks.set(gameId, { count: (this.streaks.get(gameId)?.count ?? 0) + 1 });
  };

  /** Any newer record earns another try: a checkpoint has been loaded, here or on another node. */
  requireWorking({ info, roster, member }: Visit): void {
    const streak = this.streaks.get(info.id);
    if (!streak || streak.count < BREAKDOWNS_IN_A_ROW) return;
    streak.refusedAt ??= info.newest?.sequence;
    if (streak.refusedAt !== info.newest?.sequence) return void this.streaks.delete(info.id);
    const who = member.id === roster.ownerId ? "You" : "Its owner";
    throw new Refusal(
      "broken",
      `This game keeps stopping on an error in the server. ${who} can load an earlier checkpoint, and nothing is erased by that.`,
    );
  }
}
