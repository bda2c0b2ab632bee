import { leaveGame } from "../game/leave.ts";
import { useLive, useSession } from "../game/live.ts";
import { SaveMark } from "../hud/SaveMark.tsx";
import { Journal } from "../journal/Journal.tsx";
import { Button } from "../kit/Button.tsx";
import { Dialog } from "../kit/Dialog.tsx";
import { closeAllDialogs, openDialog } from "../kit/dialogStack.ts";
import { PartyInPlay } from "../menus/Party.tsx";
import { FriendsToJoin } from "../party/Friends.tsx";
import { Settings } from "../settings/Settings.tsx";
import { confirmEndOfRun } from "./confirmEndOfRun.ts";

/** The menu of a daily run, which has nothing to save by hand, load or restart. */
export function RunMenu() {
  const session = useSession();
  const isPaused = useLive(({ state }) => state?.paused);
  return (
    <Dialog title="Daily Labyrinth" look="pause" toggledBy="pause" heading={<SaveMark />}>
      <p class="quiet centred">
        {isPaused ? "The timer is stopped." : "The run goes on while friends are playing."}
      </p>
      <div class="menu-grid">
        <Button look="primary whole" autofocus onPress={closeAllDialogs}>
          Resume
        </Button>
        <Button onPress={() => openDialog(<PartyInPlay />)}>Party</Button>
        <Button onPress={() => openDialog(<Journal />)}>Journal</Button>
        <Button onPress={() => openDialog(<Settings />)}>Settings</Button>
        <Button onPress={() => leaveGame(session)}>Leave for now</Button>
        <Button look="whole" onPress={() => confirmEndOfRun(session)}>
          End the run
        </Button>
      </div>
      <FriendsToJoin />
    </Dialog>
  );
}
