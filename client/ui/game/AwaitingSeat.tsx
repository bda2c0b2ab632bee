import { LIMITS } from "../../../shared/protocol/limits.ts";
import { Button } from "../kit/Button.tsx";
import { Dialog } from "../kit/Dialog.tsx";
import { openDialog } from "../kit/dialogStack.ts";
import { Party } from "../menus/Party.tsx";
import { showTitle } from "../page/route.ts";
import { useSession } from "./live.ts";

export function AwaitingSeat() {
  const { api, gameId } = useSession();
  return (
    <Dialog title="The party is full" look="narrow" fixed>
      <p>{`${LIMITS.playersOnline} can play at once. Stay here, and you join as soon as one leaves.`}</p>
      <div class="row ends">
        <Button onPress={showTitle}>Back to title</Button>
        <Button onPress={() => openDialog(<Party api={api} gameId={gameId} />)}>Party</Button>
      </div>
    </Dialog>
  );
}
