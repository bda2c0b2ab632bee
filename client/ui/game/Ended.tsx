import { useEffect } from "preact/hooks";
import type { Ending } from "../../net/session.ts";
import { History } from "../history/History.tsx";
import { Button } from "../kit/Button.tsx";
import { Dialog } from "../kit/Dialog.tsx";
import { openDialog } from "../kit/dialogStack.ts";
import { useRequest } from "../kit/useRequest.ts";
import { showTitle } from "../page/route.ts";
import { reloadForUpdate } from "../page/updates.ts";
import { useSession } from "./live.ts";

const WORDS: Partial<Record<Ending["reason"], { title: string; retry?: string }>> = {
  otherTab: { title: "Playing somewhere else", retry: "Play here instead" },
  removed: { title: "No longer in the party" },
  deleted: { title: "Game deleted" },
  damaged: { title: "This save is damaged" },
  broken: { title: "The game keeps stopping", retry: "Try again" },
  outdated: { title: "This page is out of date", retry: "Reload" },
};

export function Ended({ ending: { reason, message }, rejoin }: { ending: Ending; rejoin(): void }) {
  const { title, retry } = WORDS[reason] ?? { title: "The game cannot be opened" };
  const isOutdated = reason === "outdated";
  useEffect(() => {
    if (isOutdated) reloadForUpdate();
  }, [isOutdated]);
  return (
    <Dialog title={title} look="narrow" fixed>
      <p>{message}</p>
      <div class="row fill">
        <Button onPress={showTitle}>Back to title</Button>
        {reason === "broken" && <LoadForOwner onLoaded={rejoin} />}
        {retry && (
          <Button look="primary" onPress={isOutdated ? () => location.reload() : rejoin}>
            {retry}
          </Button>
        )}
      </div>
    </Dialog>
  );
}

function LoadForOwner({ onLoaded }: { onLoaded(): void }) {
  const { api, gameId } = useSession();
  if (!useRequest(() => api.game(gameId)).answer?.owned) return null;
  return (
    <Button onPress={() => openDialog(<History api={api} gameId={gameId} onLoaded={onLoaded} />)}>
      Load a checkpoint
    </Button>
  );
}
