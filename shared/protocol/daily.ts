// The daily Labyrinth's part of the HTTP API.
import { z } from "zod";
import { Name } from "./http.ts";

export const RANKED_PER_SIZE = 20;
export const REPLAY_DAYS = 30;

/** In UTC, so that every player and every node has the same. */
export const Day = z.iso.date("A day is written as 2027-01-31.");

export const BeginRunRequest = z.strictObject({ playerName: Name, showsNames: z.boolean() });
export type BeginRunRequest = z.infer<typeof BeginRunRequest>;
export const NamesRequest = BeginRunRequest.pick({ showsNames: true });

/** A deeper floor is better, then more rooms, and then the fewer steps that it took to get so far. */
export const RunResult = z.object({
  size: z.int(),
  floor: z.int(),
  rooms: z.int(),
  steps: z.int(),
});
export type RunResult = z.infer<typeof RunResult>;

/** `otherRules`: the server has been updated since. `old`: it is past REPLAY_DAYS. */
export type ReplayStatus = "ready" | "otherRules" | "old";

export interface RankedRun extends RunResult {
  id: string;
  /** From 1, among the parties of its size. */
  place: number;
  /** A name is null unless the party shows them. */
  heroes: { id: string; name: string | null; colour: number }[];
  replay: ReplayStatus;
}

export interface DailyBoard {
  day: string;
  today: string;
  ranked: RankedRun[];
  /** The asking player's runs that are not over. */
  unfinished: { id: string; day: string; party: string[] }[];
}

export interface RunStanding {
  day: string;
  showsNames: boolean;
  /** `unplaced`: others did better, or the host removed it. `unconfirmed`: its replay ended otherwise. */
  status: "running" | "ranked" | "unplaced" | "unconfirmed";
  entry?: RankedRun;
}

/** A run is its start and its commands. */
export interface Replay {
  seed: string;
  log: string;
  /** By the timer. */
  totalSteps: number;
}
