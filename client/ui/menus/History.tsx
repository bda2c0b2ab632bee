import type { CheckpointListing } from "../../../shared/protocol/http.ts";
import { Button } from "../kit/Button.tsx";
import { confirm } from "../kit/confirm.tsx";
import { Dialog } from "../kit/Dialog.tsx";
import { closeAllDialogs } from "../kit/dialogStack.ts";
import { useRequest } from "../kit/useRequest.ts";
import { Waiting } from "../kit/Waiting.tsx";
import { clockTime, timeAgo } from "../kit/wording.ts";
import { api } from "../page/player.ts";
import { showGame } from "../page/route.ts";

const KIND_NAMES: Record<CheckpointListing["kind"], string> = {
  start: "Start",
  door: "Door",
  shrine: "Shrine",
  manual: "Saved",
  win: "Win",
  undo: "Undo",
  restore: "Loaded",
  restart: "Restart",
  recovered: "Recovered",
};

const placeOf = ({ kind, place }: CheckpointListing) =>
  kind === "undo" ? "Before a load or restart" : place;

export function confirmLoad(
  gameId: string,
  checkpoint: CheckpointListing,
  onLoaded?: () => void,
): void {
  confirm({
    title: checkpoint.kind === "undo" ? "Undo it?" : "Load this checkpoint?",
    text: `${placeOf(checkpoint)}, ${timeAgo(checkpoint.savedAt)}. The world and every hero go back to that moment. You can undo this under Load.`,
    verb: "Load",
    async proceed() {
      await api.value.restore(gameId, checkpoint.id);
      showGame(gameId);
      onLoaded?.();
    },
  });
}

export function confirmRestart(gameId: string): void {
  confirm({
    title: "Restart the game?",
    text: "The whole party begins again in a fresh world. You can undo this under Load.",
    verb: "Restart",
    proceed: () => api.value.restart(gameId).then(closeAllDialogs),
  });
}

export function History({ gameId, onLoaded }: { gameId: string; onLoaded?(): void }) {
  const request = useRequest(() => api.value.history(gameId));
  return (
    <Dialog title="Load a checkpoint">
      {request.answer ? (
        <ol class="lines" aria-label="Checkpoints, newest first">
          {request.answer.map((checkpoint, index) => {
            const { id, kind, by, savedAt } = checkpoint;
            return (
              <li key={id}>
                <span class={`badge kind ${kind}`}>{KIND_NAMES[kind]}</span>
                <div>
                  <b>{placeOf(checkpoint)}</b>
                  <p class="quiet">{[clockTime(savedAt), by].filter(Boolean).join(" · ")}</p>
                </div>
                <Button
                  look="small"
                  autofocus={index === 0}
                  onPress={() => confirmLoad(gameId, checkpoint, onLoaded)}
                >
                  {kind === "undo" ? "Undo" : "Load"}
                </Button>
              </li>
            );
          })}
        </ol>
      ) : (
        <Waiting {...request} />
      )}
    </Dialog>
  );
}
