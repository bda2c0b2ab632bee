import type { CheckpointListing, HistoryLimits } from "../../shared/protocol/http.ts";

/** Every function here takes a history newest first. */
type History = readonly CheckpointListing[];

/** A repair's undo is no player's doing, so it stands among the checkpoints, where it is seen. */
export const isPlayersUndo = ({ kind, undoes }: CheckpointListing): boolean =>
  kind === "undo" && undoes !== "repair";

/**
 * Where "Return to last checkpoint" leads: the newest one in which the player's hero lives. From a
 * load that brought back a death, it goes on along the history of what was loaded.
 */
export function lastLivingCheckpoint(history: History): CheckpointListing | undefined {
  let newestId = Number.POSITIVE_INFINITY;
  for (const entry of history) {
    if (entry.kind === "undo" || Number(entry.id) > newestId) continue;
    if (!entry.fallen) return entry;
    if (entry.from !== null) newestId = Number(entry.from);
  }
  return undefined;
}

/** The oldest of these, if there are so many that one more would push it out, unpinned as it is. */
function nextToGo(entries: History, limit: number): CheckpointListing | undefined {
  const oldest = entries[limit - 1];
  return oldest?.pinned ? undefined : oldest;
}

/** The manual save that the player's next one may push out of the history. */
export function saveAtRisk(history: History, limits: HistoryLimits) {
  const manual = history.filter(({ kind }) => kind === "manual");
  const own = manual.filter((entry) => entry.own);
  return nextToGo(own, limits.manualPerPlayer) ?? nextToGo(manual, limits.manual);
}

/** The undo that one more load, return or restart would push out of the history. */
export function undoAtRisk(
  history: History,
  limits: HistoryLimits,
  deed: "restore" | "return" | "restart",
) {
  const alike = history.filter(
    ({ kind, undoes }) => kind === "undo" && (undoes ?? "restart") === deed,
  );
  return nextToGo(alike, deed === "return" ? limits.returns : limits.undos);
}

const KIND_NAMES: Record<CheckpointListing["kind"], string> = {
  start: "Start",
  door: "Door",
  shrine: "Shrine",
  manual: "Saved",
  win: "Win",
  undo: "Before a load or restart",
  restore: "Loaded",
  restart: "Restart",
  recovered: "Recovered",
};

export const DEED_NAMES = {
  restore: "load",
  return: "return",
  restart: "restart",
  repair: "repair",
};

export const kindNameOf = ({ kind, undoes }: CheckpointListing): string =>
  undoes ? `Before a ${DEED_NAMES[undoes]}` : KIND_NAMES[kind];
