// What a run of the daily Labyrinth shows in place of, or beside, an ordinary game's screens.
import { useEffect, useLayoutEffect } from "preact/hooks";
import { STEPS_PER_SECOND } from "../../../shared/movement/units.ts";
import { RANKED_PER_SIZE, type RunStanding } from "../../../shared/protocol/daily.ts";
import { depthText, timerText } from "../../words/daily.ts";
import { openMenu } from "../game/commands.tsx";
import { leaveGame } from "../game/leave.ts";
import { useLive, useSession } from "../game/live.ts";
import { Button } from "../kit/Button.tsx";
import { Dialog } from "../kit/Dialog.tsx";
import { closeAllDialogs, openDialog } from "../kit/dialogStack.ts";
import { Toggle } from "../kit/fields.tsx";
import { problemText } from "../kit/problem.ts";
import { toast } from "../kit/Toasts.tsx";
import { useRequest } from "../kit/useRequest.ts";
import { showTitle } from "../page/route.ts";
import { confirmEndOfRun } from "./confirmEndOfRun.ts";
import { Daily } from "./Daily.tsx";
import { watch } from "./watching.tsx";

const POLL_MS = 1000;

/** Undefined in an ordinary game. */
const useRun = () =>
  useLive(({ state }) => {
    const run = state?.world.run;
    return (
      run && { started: run.started, seconds: run.seconds, floor: run.floor, rooms: run.rooms }
    );
  });

export function RunTimer() {
  const run = useRun();
  if (!run) return null;
  return (
    <p class="run-timer" role="timer">
      <b>{timerText(run.seconds * STEPS_PER_SECOND)}</b> {depthText(run)}
    </p>
  );
}

export function FallenInRun() {
  const session = useSession();
  return (
    <Dialog title="You have fallen" look="death" fixed onMenu={openMenu}>
      <p class="centred">
        You rise again when a friend clears a room. The run ends when all have fallen.
      </p>
      <div class="row fill onward">
        <Button autofocus onPress={openMenu}>
          Menu
        </Button>
        <Button onPress={() => confirmEndOfRun(session)}>End the run</Button>
      </div>
    </Dialog>
  );
}

function placeText(standing: RunStanding | undefined, hasStarted: boolean): string {
  if (!hasStarted) return "It never left the first room, so it is not ranked.";
  if (standing?.entry) {
    const { place, size, steps } = standing.entry;
    return `Place ${place} among ${size === 1 ? "lone heroes" : `parties of ${size}`}, with a time of ${timerText(steps)}.`;
  }
  if (standing?.status === "unplaced") return `It is not among the day's best ${RANKED_PER_SIZE}.`;
  return standing?.status === "unconfirmed"
    ? "The server played it again and came to another end, so it is not ranked. Please tell the host."
    : "The server is playing it again, to confirm its place…";
}

export function RunOver() {
  const session = useSession();
  const { api, gameId } = session;
  const run = useRun();
  const isOwner = useLive(({ member }) => member?.owner);
  const { answer: standing, refresh } = useRequest(() => api.standing(gameId));
  useLayoutEffect(closeAllDialogs, []);
  useEffect(() => {
    const timer = standing?.status === "running" ? setTimeout(refresh, POLL_MS) : undefined;
    return () => clearTimeout(timer);
  }, [standing]);
  if (!run) return null;

  const entry = standing?.entry;
  const showNames = (on: boolean) =>
    api
      .showNames(gameId, on)
      .catch((error) => toast("refused", problemText(error)))
      .then(refresh);
  async function showRanking(): Promise<void> {
    await session.leave();
    showTitle();
    openDialog(<Daily size={entry?.size} />);
  }

  return (
    <Dialog title="The run is over" fixed>
      <p class="centred run-result">{depthText(run)}</p>
      <p class="centred" role="status">
        {placeText(standing, run.started)}
      </p>
      {standing && (isOwner || standing.showsNames) && (
        <Toggle
          label="Show our names in the ranking"
          checked={standing.showsNames}
          onChange={showNames}
        />
      )}
      <div class="row fill onward">
        <Button look="primary" autofocus onPress={showRanking}>
          Ranking
        </Button>
        {standing && entry?.replay === "ready" && (
          <Button onPress={() => watch(standing.day, entry)}>Watch</Button>
        )}
        <Button onPress={() => leaveGame(session)}>Leave</Button>
      </div>
    </Dialog>
  );
}
