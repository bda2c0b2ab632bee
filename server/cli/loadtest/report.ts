import { createHistogram } from "node:perf_hooks";
import { COUNTS, emptyTally, recordOf, type Tally, TIMINGS, type Timing } from "./tally.ts";

const MICROSECONDS = 1000;
/** Above this, the timings say more about the bots' machine than about the server. */
const TOLERATED_BOT_LAG_MS = 50;

const tenths = (value: number) => Math.round(value * 10) / 10;

/** Adds up the tallies of every thread, in constant memory. */
export class Totals {
  private readonly counts = emptyTally().counts;
  private readonly histograms = recordOf(TIMINGS, () => createHistogram());
  private readonly errorCounts = new Map<string, number>();

  constructor(private readonly bots: number) {}

  add({ counts, timings, errors }: Tally): void {
    for (const name of COUNTS) this.counts[name] += counts[name];
    for (const name of TIMINGS) {
      for (const ms of timings[name]) {
        this.histograms[name].record(Math.max(1, Math.round(ms * MICROSECONDS)));
      }
    }
    for (const error of errors) this.errorCounts.set(error, (this.errorCounts.get(error) ?? 0) + 1);
  }

  report() {
    const { bytesDown, buttonChanges, playerSeconds, ...seen } = this.counts;
    const perPlayerSecond = (total: number) => (playerSeconds > 0 ? total / playerSeconds : 0);
    return {
      bots: this.bots,
      errors: [...this.errorCounts.values()].reduce((sum, count) => sum + count, 0),
      ...seen,
      playerSeconds: Math.round(playerSeconds),
      bytesPerClientSecond: Math.round(perPlayerSecond(bytesDown)),
      buttonChangesPerSecond: tenths(perPlayerSecond(buttonChanges)),
      ...recordOf(TIMINGS, (name) => this.percentilesOf(name)),
      errorCounts: Object.fromEntries(this.errorCounts),
    };
  }

  private percentilesOf(name: Timing) {
    const histogram = this.histograms[name];
    if (histogram.count === 0) return null;
    const at = (percent: number) => tenths(histogram.percentile(percent) / MICROSECONDS);
    return { p50: at(50), p95: at(95), p99: at(99), max: at(100) };
  }
}

export type Report = ReturnType<Totals["report"]>;

export const progressOf = ({ joined, bots, doors, kills, pickups, saves, errors }: Report) =>
  `${joined}/${bots} bots, ${doors} doors, ${kills} kills, ${pickups} pickups, ` +
  `${saves} saves, ${errors} errors`;

export function describe(report: Report): string {
  const row = (label: string, name: Timing) => {
    const cells = Object.entries(report[name] ?? {}).map(([at, ms]) => `${at} ${ms} ms`.padEnd(16));
    return `${label.padEnd(12)}${cells.join("").trimEnd() || "none"}`;
  };
  const isLagging = (report.botLagMs?.p50 ?? 0) > TOLERATED_BOT_LAG_MS;
  return [
    `${progressOf(report)}, ${report.rejoins} rejoins`,
    row("Round trip", "roundTripMs"),
    row("Join", "joinMs"),
    row("Save", "saveMs"),
    `Each client received ${report.bytesPerClientSecond} bytes a second.`,
    ...(isLagging ? ["The bots were short of CPU themselves, so these times are too high."] : []),
    ...Object.entries(report.errorCounts).map(([error, count]) => `${count} x ${error}`),
  ].join("\n");
}
