import { useSignal } from "@preact/signals";
import type { CheckpointListing } from "../../../shared/protocol/http.ts";
import type { Api } from "../../net/api.ts";
import { isPlayersUndo } from "../../words/timeline.ts";
import { Button } from "../kit/Button.tsx";
import { Dialog } from "../kit/Dialog.tsx";
import { useRequest } from "../kit/useRequest.ts";
import { Waiting } from "../kit/Waiting.tsx";
import { counted } from "../kit/wording.ts";
import { Entry, type Listing } from "./Entry.tsx";
import { confirmLoad, describe, fetchTimeline, undoLabelOf } from "./timeline.ts";

interface Props {
  api: Api;
  gameId: string;
  /** A member who is not the owner may look, and name and pin their own saves. */
  isOwner?: boolean;
  onLoaded?(): void;
  onAsk?: Listing["onAsk"];
}

export function History({ api, gameId, isOwner = true, onLoaded, onAsk }: Props) {
  const request = useRequest(() => fetchTimeline(api, gameId));
  const { answer, refresh } = request;
  return (
    <Dialog title={isOwner ? "Load a checkpoint" : "History"} look="history">
      {answer ? (
        <Entries
          timeline={{ ...answer, onLoaded }}
          isOwner={isOwner}
          refresh={refresh}
          onAsk={onAsk}
        />
      ) : (
        <Waiting {...request} />
      )}
    </Dialog>
  );
}

function Entries(listing: Listing) {
  const { timeline, isOwner } = listing;
  const { entries, limits } = timeline;
  const showsUndos = useSignal(false);
  const undos = entries.filter(isPlayersUndo);
  const [lastUndo] = undos;
  const isShown = (entry: CheckpointListing) =>
    showsUndos.value || entry.pinned || !isPlayersUndo(entry);
  const pins = entries.filter(({ pinned }) => pinned).length;
  return (
    <>
      {isOwner && lastUndo && (
        <div class="row ends">
          <Button onPress={() => confirmLoad(timeline, lastUndo)}>{undoLabelOf(lastUndo)}</Button>
          <p class="quiet">{`Back to ${describe(lastUndo)}.`}</p>
        </div>
      )}
      <div class="row ends">
        <p class="quiet">{`Pinned: ${pins} of ${limits.pinned}. A pinned entry is kept for good.`}</p>
        {undos.length > 0 && (
          <Button
            look="small"
            pressed={showsUndos.value}
            onPress={() => {
              showsUndos.value = !showsUndos.value;
            }}
          >
            {`Show ${counted(undos.length, "undo")}`}
          </Button>
        )}
      </div>
      <ol class="timeline" aria-label="Checkpoints, newest first">
        {entries.filter(isShown).map((entry, index) => (
          <Entry key={entry.id} {...listing} entry={entry} autofocus={index === 0} />
        ))}
      </ol>
      <p class="quiet">
        {`Of the rest, the history keeps each player's last ${limits.manualPerPlayer} saves (${limits.manual} in all), the last ${limits.routine} checkpoints that the game wrote, and a few from earlier hours and days. It keeps the undos of the last ${limits.undos} loads, ${limits.undos} restarts and ${limits.returns} returns to the last checkpoint.`}
      </p>
    </>
  );
}
