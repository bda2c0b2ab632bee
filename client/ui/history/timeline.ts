import type { CheckpointListing, HistoryLimits } from "../../../shared/protocol/http.ts";
import type { Api } from "../../net/api.ts";
import { DEED_NAMES, undoAtRisk } from "../../words/timeline.ts";
import { confirm } from "../kit/confirm.tsx";
import { playTime, timeAgo } from "../kit/wording.ts";
import { showGame } from "../page/route.ts";

/** A game's history, with what is needed to act on it. */
export interface Timeline {
  api: Api;
  gameId: string;
  /** Newest first. */
  entries: CheckpointListing[];
  limits: HistoryLimits;
  onLoaded?(): void;
}

export async function fetchTimeline(api: Api, gameId: string): Promise<Timeline> {
  const [entries, { history: limits }] = await Promise.all([api.history(gameId), api.server()]);
  return { api, gameId, entries, limits };
}

export const describe = ({ name, place, playSeconds, savedAt }: CheckpointListing): string =>
  `${name ? `“${name}”, ` : ""}${place}, ${playTime(playSeconds)} into the game, ${timeAgo(savedAt)}`;

export const undoLabelOf = ({ undoes }: CheckpointListing): string =>
  `Undo the last ${undoes ? DEED_NAMES[undoes] : "load or restart"}`;

function warningFor({ entries, limits }: Timeline, deed: Parameters<typeof undoAtRisk>[2]) {
  const oldest = undoAtRisk(entries, limits, deed);
  return (
    oldest &&
    `This pushes the oldest undo out of the history, unless you pin it first: ${describe(oldest)}.`
  );
}

export function confirmLoad(timeline: Timeline, checkpoint: CheckpointListing): void {
  const { api, gameId, entries, onLoaded } = timeline;
  const isUndo = checkpoint.kind === "undo";
  const isReturn = checkpoint === entries.find(({ kind }) => kind !== "undo");
  const sentences = [
    `The world and every hero go back to ${describe(checkpoint)}.`,
    checkpoint.fallen && "Your hero had fallen then.",
    checkpoint.undoes === "repair" && "Whatever still cannot be read is repaired again.",
    "You can undo this under Load.",
  ];
  confirm({
    title: isUndo ? "Undo it?" : "Load this checkpoint?",
    text: sentences.filter(Boolean).join(" "),
    warning: warningFor(timeline, isReturn ? "return" : "restore"),
    verb: isUndo ? "Undo" : "Load",
    async proceed() {
      await api.restore(gameId, checkpoint.id);
      showGame(gameId);
      onLoaded?.();
    },
  });
}

export function confirmRestart(timeline: Timeline): void {
  const { api, gameId } = timeline;
  confirm({
    title: "Restart the game?",
    text: "The whole party begins again in a fresh world. You can undo this under Load.",
    warning: warningFor(timeline, "restart"),
    verb: "Restart",
    proceed: () => api.restart(gameId).then(() => showGame(gameId)),
  });
}
