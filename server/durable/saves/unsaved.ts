/** `progress` is what a player would mind losing; `minor` is position, health, timers. */
export type Change = "progress" | "minor";

/**
 * `saving`: progress is on its way to the disk. `behind`: a change has waited longer than promised.
 * `failed`: the last write failed. Minor changes that are not yet due leave a game `saved`.
 */
export type SaveStatus = "saved" | "saving" | "behind" | "failed";

/** When the oldest unsaved change of each sort was made; Infinity if there is none. */
export type Unsaved = Record<Change, number>;

const PROMISED_MS: Unsaved = { progress: 500, minor: 5000 };
/** Waiting gathers more changes into one write. The rest of the promise is for the write itself. */
const PROGRESS_WAIT_MS = 300;
const MINOR_WAIT_MS = 4000;

export function nothingUnsaved(): Unsaved {
  return { progress: Infinity, minor: Infinity };
}

export function absorb(into: Unsaved, other: Unsaved): void {
  into.progress = Math.min(into.progress, other.progress);
  into.minor = Math.min(into.minor, other.minor);
}

/** `leadMs` starts the write earlier, by as long as the disk has been taking. */
export function autosaveDueAt({ progress, minor }: Unsaved, leadMs: number): number {
  return Math.min(progress + PROGRESS_WAIT_MS, minor + MINOR_WAIT_MS) - leadMs;
}

export function statusOf({ progress, minor }: Unsaved, now: number): SaveStatus {
  if (now - progress > PROMISED_MS.progress || now - minor > PROMISED_MS.minor) return "behind";
  return progress === Infinity ? "saved" : "saving";
}
