/** `progress` is what a player would mind losing; `minor` is position, health, timers. */
export type Urgency = "progress" | "minor";

/**
 * `saving`: progress is on its way to the disk. `behind`: a change has waited longer than promised.
 * `failed`: the last write failed. Minor changes that are not yet due leave a game `saved`.
 */
export type SaveStatus = "saved" | "saving" | "behind" | "failed";

/** When the oldest unsaved change of each urgency was made; Infinity if there is none. */
export type UnsavedSince = Record<Urgency, number>;

const PROMISED_MS: UnsavedSince = { progress: 500, minor: 1000 };
/** Waiting gathers more changes into one commit. The rest of the promise is for the disk. */
const PROGRESS_WAIT_MS = 300;
const MINOR_WAIT_MS = 850;

export const nothingUnsaved = (): UnsavedSince => ({ progress: Infinity, minor: Infinity });

export function commitDueAt({ progress, minor }: UnsavedSince): number {
  return Math.min(progress + PROGRESS_WAIT_MS, minor + MINOR_WAIT_MS);
}

export function statusOf({ progress, minor }: UnsavedSince, now: number): SaveStatus {
  if (now - progress > PROMISED_MS.progress || now - minor > PROMISED_MS.minor) return "behind";
  return progress === Infinity ? "saved" : "saving";
}
