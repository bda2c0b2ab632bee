import { useLayoutEffect, useState } from "preact/hooks";
import type { Activity } from "../../../shared/protocol/state/game.ts";
import { type Ending, GameSession } from "../../net/session.ts";
import { Hud } from "../hud/Hud.tsx";
import { Button } from "../kit/Button.tsx";
import { Icon } from "../kit/Icon.tsx";
import { Menus } from "../kit/Menus.tsx";
import { api } from "../page/player.ts";
import { showTitle } from "../page/route.ts";
import { Passage } from "../passage/Passage.tsx";
import { Backdrop } from "../title/Backdrop.tsx";
import { AwaitingSeat } from "./AwaitingSeat.tsx";
import { Death, useUpgradesLastHeld } from "./Death.tsx";
import { Ended } from "./Ended.tsx";
import { followSession } from "./followSession.ts";
import { SessionContext, useLive } from "./live.ts";
import { Win } from "./Win.tsx";
import { World } from "./World.tsx";

/** The scene's file is named for its contents, so a missing one means that the page is stale. */
const SCENE_MISSING: Ending = {
  reason: "outdated",
  message: "Part of the game could not be fetched.",
};

export function GameScreen({ gameId }: { gameId: string }) {
  const join = () => new GameSession(api.peek(), gameId, { waitsForSeat: true });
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
  if (activity === "passage") return <Passage />;
  if (activity === "dead") return <Death upgradesLost={upgradesLost} />;
  return activity === "won" ? <Win /> : <Hud />;
}

function Opening() {
  const isRetrying = useLive(({ status }) => status === "reconnecting");
  const reason = useLive(({ obstacle }) => obstacle?.message ?? "The game could not be joined.");
  return (
    <div class="opening">
      <Icon name="hero" animation="run" />
      <p role="status">{isRetrying ? `${reason} Still trying…` : "Opening the game…"}</p>
      {isRetrying && (
        <Button autofocus onPress={showTitle}>
          Back to title
        </Button>
      )}
    </div>
  );
}
