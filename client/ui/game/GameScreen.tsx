import { useLayoutEffect, useState } from "preact/hooks";
import type { Activity } from "../../../shared/protocol/state/game.ts";
import { type Ending, GameSession } from "../../net/session.ts";
import { FallenInRun, RunOver } from "../daily/Run.tsx";
import { Hud } from "../hud/Hud.tsx";
import { Menus } from "../kit/Menus.tsx";
import { api } from "../page/player.ts";
import { Passage } from "../passage/Passage.tsx";
import { Backdrop } from "../title/Backdrop.tsx";
import { AwaitingSeat } from "./AwaitingSeat.tsx";
import { Death, useUpgradesLastHeld } from "./Death.tsx";
import { Ended } from "./Ended.tsx";
import { followSession } from "./followSession.ts";
import { SessionContext, useLive } from "./live.ts";
import { Opening } from "./Opening.tsx";
import { Win } from "./Win.tsx";
import { World } from "./World.tsx";

/** The scene's file is named for its contents, so a missing one means that the page is stale. */
const SCENE_MISSING: Ending = {
  reason: "outdated",
  message: "Part of the game could not be fetched.",
};

export function GameScreen({ gameId }: { gameId: string }) {
  const join = () => new GameSession(api.peek(), gameId, { patient: true });
  const [session, setSession] = useState(join);
  useLayoutEffect(() => followSession(session), [session]);
  return (
    <SessionContext.Provider value={session}>
      <Game key={session} rejoin={() => setSession(join())} />
    </SessionContext.Provider>
  );
}

function Game({ rejoin }: { rejoin(): void }) {
  const [isDrawn, setDrawn] = useState(false);
  const [failure, setFailure] = useState<Ending>();
  const { ending, activity, awaitsSeat } = useLive(({ ending, member, obstacle }) => ({
    awaitsSeat: obstacle?.code === "party_full",
    ending,
    activity: member?.activity,
  }));
  const trouble = failure ?? ending;
  return (
    <main class="game">
      <World onDrawn={() => setDrawn(true)} onFailure={() => setFailure(SCENE_MISSING)} />
      {(trouble || awaitsSeat) && !activity && <Backdrop />}
      {trouble && trouble.reason !== "left" && <Ended ending={trouble} rejoin={rejoin} />}
      {!trouble && awaitsSeat && <AwaitingSeat />}
      {!trouble &&
        !awaitsSeat &&
        (activity && isDrawn ? <Playing activity={activity} /> : <Opening />)}
      <Menus />
    </main>
  );
}

function Playing({ activity }: { activity: Activity }) {
  const upgradesLost = useUpgradesLastHeld();
  const isRunOver = useLive(({ state }) => state?.world.run?.over);
  if (isRunOver) return <RunOver />;
  if (isRunOver === false && activity === "dead") return <FallenInRun />;
  if (activity === "passage") return <Passage />;
  if (activity === "dead") return <Death upgradesLost={upgradesLost} />;
  return activity === "won" ? <Win /> : <Hud />;
}
