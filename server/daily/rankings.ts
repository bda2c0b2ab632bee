import { z } from "zod";
import {
  RANKED_PER_SIZE,
  type RankedRun,
  REPLAY_DAYS,
  type ReplayStatus,
  RunResult,
} from "../../shared/protocol/daily.ts";
import type { AscentSaves } from "../access/openSaves.ts";
import { Refusal } from "../access/refusal.ts";
import { newToken } from "../access/secrets.ts";
import type { Shelf } from "../durable/storage.ts";
import { RULES_VERSION } from "./rulesVersion.ts";

const Entry = RunResult.extend({
  /** Of the game that it was played in. */
  id: z.string(),
  heroes: z.array(z.object({ id: z.string(), name: z.string(), colour: z.int() })),
  showsNames: z.boolean(),
  /** The rules that can replay it. */
  rules: z.string(),
});
export type Entry = z.infer<typeof Entry>;

/** Best first. The seed is drawn when the day's first run begins, so nobody can know it sooner. */
const Board = z.object({ seed: z.string(), entries: z.array(Entry) });
type Board = z.infer<typeof Board>;

const DAY_MS = 86_400_000;
const DAYS_WITH_REPLAYS = "daily-days";
const boardKey = (day: string) => `daily-${day}`;
const replayKey = (id: string) => `replay-${id}`;

const byRank = (one: RunResult, other: RunResult) =>
  other.floor - one.floor || other.rooms - one.rooms || one.steps - other.steps;
const placeOf = (entry: Entry, entries: Entry[]) =>
  entries.filter(({ size }) => size === entry.size).indexOf(entry) + 1;

const NO_REPLAY: Record<Exclude<ReplayStatus, "ready">, string> = {
  otherRules: "A replay needs the rules that made it, and the server has been updated since.",
  old: `A replay is kept for ${REPLAY_DAYS} days.`,
};

/** Each day's seed, ranking and replays. Every change is one atomic write, so nodes can share them. */
export class Rankings {
  private readonly boards: Shelf<Board>;
  private readonly replays: Shelf<string>;
  private readonly days: Shelf<string[]>;

  constructor(
    saves: AscentSaves,
    private readonly now = () => Date.now(),
  ) {
    this.boards = saves.entries(Board);
    this.replays = saves.entries(z.base64());
    this.days = saves.entries(z.array(z.string()));
  }

  get today(): string {
    return new Date(this.now()).toISOString().slice(0, "2027-01-31".length);
  }

  async seedOf(day: string): Promise<string> {
    const known = await this.boards.read(boardKey(day));
    if (known) return known.seed;
    await this.dropOldReplays();
    const fresh = { seed: newToken().slice(0, 12), entries: [] };
    return ((await this.boards.update(boardKey(day), (board = fresh) => board)) as Board).seed;
  }

  async ranked(day: string): Promise<RankedRun[]> {
    const entries = await this.entriesOf(day);
    return entries.map((entry) => {
      const { heroes, showsNames, rules, ...run } = entry;
      return {
        ...run,
        place: placeOf(entry, entries),
        heroes: heroes.map((hero) => ({ ...hero, name: showsNames ? hero.name : null })),
        replay: this.isOld(day) ? "old" : rules === RULES_VERSION ? "ready" : "otherRules",
      };
    });
  }

  async wouldPlace(day: string, result: RunResult): Promise<boolean> {
    const isAhead = (entry: Entry) => entry.size === result.size && byRank(entry, result) <= 0;
    return (await this.entriesOf(day)).filter(isAhead).length < RANKED_PER_SIZE;
  }

  /** Adding a run again changes nothing. Its replay is written first, so that no entry lacks one. */
  async add(day: string, entry: Entry, replay: string | undefined): Promise<void> {
    if (replay !== undefined) {
      await this.days.update(DAYS_WITH_REPLAYS, (days = []) => [...new Set([...days, day])]);
      await this.replays.write(replayKey(entry.id), replay);
    }
    await this.change(day, (entries) =>
      entries.some(({ id }) => id === entry.id) ? entries : [...entries, entry].sort(byRank),
    );
  }

  showNames(day: string, id: string, showsNames: boolean): Promise<void> {
    return this.change(day, (entries) =>
      entries.map((entry) => (entry.id === id ? { ...entry, showsNames } : entry)),
    );
  }

  async remove(day: string, id: string): Promise<void> {
    await this.find(day, id);
    await this.change(day, (entries) => entries.filter((entry) => entry.id !== id));
    await this.dropReplay(id);
  }

  /** Gzipped JSON. */
  async replay(day: string, id: string): Promise<Buffer> {
    const { replay: status } = await this.find(day, id);
    const packed = status === "ready" && (await this.replays.read(replayKey(id)));
    if (packed) return Buffer.from(packed, "base64");
    throw new Refusal("not_found", NO_REPLAY[status === "ready" ? "old" : status]);
  }

  private async find(day: string, id: string): Promise<RankedRun> {
    const run = (await this.ranked(day)).find((each) => each.id === id);
    if (run) return run;
    throw new Refusal("not_found", `The ranking of ${day} has no run ${JSON.stringify(id)}.`);
  }

  private async entriesOf(day: string): Promise<Entry[]> {
    return (await this.boards.read(boardKey(day)))?.entries ?? [];
  }

  private async change(day: string, change: (entries: Entry[]) => Entry[]): Promise<void> {
    let displaced: Entry[] = [];
    await this.boards.update(boardKey(day), (board) => {
      const entries = change(board?.entries ?? []);
      displaced = entries.filter((entry) => placeOf(entry, entries) > RANKED_PER_SIZE);
      return board && { ...board, entries: entries.filter((entry) => !displaced.includes(entry)) };
    });
    for (const { id } of displaced) await this.dropReplay(id);
  }

  private isOld(day: string): boolean {
    return Date.parse(this.today) - Date.parse(day) > REPLAY_DAYS * DAY_MS;
  }

  private async dropOldReplays(): Promise<void> {
    for (const day of (await this.days.read(DAYS_WITH_REPLAYS)) ?? []) {
      if (!this.isOld(day)) continue;
      for (const { id } of await this.entriesOf(day)) await this.dropReplay(id);
      await this.days.update(DAYS_WITH_REPLAYS, (days = []) => days.filter((each) => each !== day));
    }
  }

  private dropReplay(id: string): Promise<unknown> {
    return this.replays.update(replayKey(id), () => undefined);
  }
}
