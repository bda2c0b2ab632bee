import {
  LABYRINTH_FLOORS,
  labyrinthRoomId,
  START_KEY,
} from "../../../shared/content/labyrinth/index.ts";
import { LEVELS, levelNameOf } from "../../../shared/content/levels/index.ts";
import { playSound } from "../../audio/index.ts";
import { lastLivingCheckpoint, saveAtRisk } from "../../words/timeline.ts";
import { RunMenu } from "../daily/RunMenu.tsx";
import { accepted, act } from "../game/act.ts";
import { leaveGame } from "../game/leave.ts";
import { useLive, useSession } from "../game/live.ts";
import { History } from "../history/History.tsx";
import { confirmLoad, confirmRestart, describe, fetchTimeline } from "../history/timeline.ts";
import { SaveMark } from "../hud/SaveMark.tsx";
import { Journal } from "../journal/Journal.tsx";
import { KeyReminder, needsKeyReminder } from "../keys/KeyReminder.tsx";
import { Button } from "../kit/Button.tsx";
import { Dialog } from "../kit/Dialog.tsx";
import { closeAllDialogs, menus, openDialog } from "../kit/dialogStack.ts";
import { Refusal } from "../kit/problem.ts";
import { toast } from "../kit/Toasts.tsx";
import { useRequest } from "../kit/useRequest.ts";
import { FriendsToJoin } from "../party/Friends.tsx";
import { GuestHistory } from "../party/GuestHistory.tsx";
import { Vote } from "../party/Vote.tsx";
import { Settings } from "../settings/Settings.tsx";
import { GameSettings } from "./GameSettings.tsx";
import { PartyInPlay } from "./Party.tsx";

export const Pause = () => (useSession().state?.world.run ? <RunMenu /> : <GameMenu />);

function GameMenu() {
  const session = useSession();
  const { api, gameId } = session;
  const { isAlone, isOwner, isSheltered, score } = useLive(({ state, member, sheet }) => ({
    score: sheet?.score ?? 0,
    isAlone: [...(state?.members.values() ?? [])].filter(({ online }) => online).length === 1,
    isOwner: member?.owner,
    isSheltered: sheet?.sheltered,
  }));

  const history = useRequest(() => fetchTimeline(api, gameId), menus.value.length);
  const atRisk = history.answer && saveAtRisk(history.answer.entries, history.answer.limits);

  async function save(): Promise<boolean> {
    if (!accepted(await session.save())) return false;
    playSound("saved");
    toast("checkpoint", "Game saved.");
    void history.refresh();
    return true;
  }
  const leave = () => leaveGame(session);

  async function returnToCheckpoint(): Promise<void> {
    const timeline = await fetchTimeline(api, gameId);
    const last = lastLivingCheckpoint(timeline.entries);
    if (!last) throw new Refusal("No checkpoint has your hero alive.");
    confirmLoad(timeline, last);
  }

  return (
    <Dialog
      title={isAlone ? "Paused" : "Menu"}
      look="pause"
      toggledBy="pause"
      heading={<SaveMark />}
    >
      {!isAlone && (
        <p class="quiet centred">
          {isSheltered
            ? "A friend has joined, so the game goes on. You are safe until you resume."
            : "The game goes on while friends are playing."}
        </p>
      )}
      <Vote />
      {needsKeyReminder(score) && <KeyReminder />}
      <div class="menu-grid">
        <Button look="primary whole" autofocus onPress={closeAllDialogs}>
          Resume
        </Button>
        <Button onPress={save}>Save</Button>
        <Button onPress={() => openDialog(<PartyInPlay />)}>
          {isOwner ? "Party and invite" : "Party"}
        </Button>
        <Button onPress={() => openDialog(<Journal />)}>Journal</Button>
        <Button onPress={() => openDialog(<Settings />)}>Settings</Button>
        <Button onPress={async () => (await save()) && leave()}>Save and leave</Button>
        <Button onPress={leave}>Leave</Button>
        {!isOwner && (
          <Button look="whole" onPress={() => openDialog(<GuestHistory />)}>
            History
          </Button>
        )}
        {session.debug && (
          <Button look="whole" onPress={() => openDialog(<Teleport />)}>
            Teleport
          </Button>
        )}
      </div>
      {atRisk && (
        <p class="warning">
          {`The history is full of saves. Another pushes out the oldest, unless it is pinned under ${isOwner ? "Load" : "History"}: ${describe(atRisk)}.`}
        </p>
      )}
      <FriendsToJoin />
      {isOwner && (
        <>
          <h3 class="rule">As the owner</h3>
          <div class="menu-grid">
            <Button look="small" onPress={returnToCheckpoint}>
              Return to last checkpoint
            </Button>
            <Button look="small" onPress={() => openDialog(<History api={api} gameId={gameId} />)}>
              Load
            </Button>
            <Button look="small" onPress={() => openDialog(<GameSettings />)}>
              Game settings
            </Button>
            <Button look="small" onPress={() => fetchTimeline(api, gameId).then(confirmRestart)}>
              Restart
            </Button>
          </div>
        </>
      )}
    </Dialog>
  );
}

function Teleport() {
  const session = useSession();
  const floors = Array.from({ length: LABYRINTH_FLOORS }, (_, index) =>
    labyrinthRoomId(index + 1, START_KEY),
  );
  return (
    <Dialog title="Teleport" look="wide">
      <div class="menu-grid">
        {[...LEVELS.map(({ id }) => id), ...floors].map((level) => (
          <Button
            key={level}
            look="small"
            onPress={() => act(session, { type: "tp", level }).then(closeAllDialogs)}
          >
            {levelNameOf(level)}
          </Button>
        ))}
      </div>
    </Dialog>
  );
}
