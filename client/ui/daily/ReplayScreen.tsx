import { useEffect, useRef, useState } from "preact/hooks";
import type { RankedRun, Replay } from "../../../shared/protocol/daily.ts";
import { ReplaySession } from "../../replay/replaySession.ts";
import { mountWorld } from "../../scene/index.ts";
import { depthText, partyText, resultText, timerText } from "../../words/daily.ts";
import { Button } from "../kit/Button.tsx";
import { Icon } from "../kit/Icon.tsx";
import { Meter } from "../kit/Meter.tsx";
import { labelFor } from "../page/devices.ts";
import { reducedMotion } from "../page/preferences.ts";

const SPEEDS = [0.5, 1, 2, 4, 8];
const REFRESH_MS = 100;
const SEEK_POSITIONS = 200;

interface Props {
  replay: Replay;
  run: RankedRun;
  leave(): void;
}

export function ReplayScreen({ replay, run, leave }: Props) {
  const [session] = useState(() => new ReplaySession(replay, run.heroes));
  const [, setRefreshes] = useState(0);
  const refresh = () => setRefreshes((count) => count + 1);
  const ref = useRef<HTMLDivElement>(null);

  useEffect(() => {
    const world = mountWorld(ref.current as HTMLDivElement, {
      session,
      isReplay: true,
      readButtons: () => session.buttons,
      reducedMotion: () => reducedMotion.value,
      labelFor,
    });
    const timer = setInterval(refresh, REFRESH_MS);
    return () => {
      clearInterval(timer);
      world.destroy();
    };
  }, [session]);

  return (
    <main class="game replay">
      <div ref={ref} class="world" role="img" aria-label={session.level?.name} />
      <header>
        <div>
          <b>{`Replay: ${partyText(run)}`}</b>
          <p>{depthText(session.result)}</p>
          <Heroes session={session} />
        </div>
        <Button look="small" onPress={leave}>
          Leave
        </Button>
      </header>
      <Outcome session={session} run={run} />
      <Controls session={session} refresh={refresh} />
    </main>
  );
}

function Heroes({ session }: { session: ReplaySession }) {
  const online = [...session.state.members].filter(([, member]) => member.online);
  return (
    <nav class="followed" aria-label="Whom to follow">
      {online.map(([id, { name, colour, health, maxHealth }]) => (
        <Button
          key={id}
          look="small"
          label={`Follow ${name}`}
          pressed={id === session.memberId}
          onPress={() => session.follow(id)}
        >
          <Icon name="hero" variant={colour} />
          <Meter label={`Health of ${name}`} look="health" value={health} max={maxHealth} />
        </Button>
      ))}
    </nav>
  );
}

function Outcome({ session, run }: { session: ReplaySession; run: RankedRun }) {
  if (session.soughtSteps !== undefined || !session.hasEnded) return null;
  const ending = resultText(session.result);
  return (
    <p class="panel outcome" role="status">
      <b>{`The run ends: ${ending}`}</b>
      {ending !== resultText(run) && (
        <span class="problem">{`This browser played it differently. The server confirmed ${resultText(run)}.`}</span>
      )}
    </p>
  );
}

function Controls({ session, refresh }: { session: ReplaySession; refresh(): void }) {
  const { totalSteps } = session.replay;
  const steps = session.soughtSteps ?? session.timerSteps;
  const reading = `${timerText(steps)} / ${timerText(totalSteps)}`;
  const isAtEnd = session.hasEnded && session.soughtSteps === undefined;

  function playOrPause(): void {
    session.isPaused = !isAtEnd && !session.isPaused;
    if (isAtEnd) session.seek(0);
    refresh();
  }
  function changeSpeed(): void {
    session.speed = SPEEDS[(SPEEDS.indexOf(session.speed) + 1) % SPEEDS.length] as number;
    refresh();
  }

  return (
    <footer>
      <Button look="small" autofocus onPress={playOrPause}>
        {isAtEnd ? "Again" : session.isPaused ? "Play" : "Pause"}
      </Button>
      <Button look="small" label={`Speed ${session.speed}`} onPress={changeSpeed}>
        {`${session.speed}x`}
      </Button>
      <input
        type="range"
        aria-label="Seek"
        aria-valuetext={reading}
        max={SEEK_POSITIONS}
        value={Math.round((SEEK_POSITIONS * steps) / Math.max(1, totalSteps))}
        onInput={({ currentTarget }) => {
          session.seek(Math.round((currentTarget.valueAsNumber * totalSteps) / SEEK_POSITIONS));
          refresh();
        }}
      />
      <b role="timer">{reading}</b>
    </footer>
  );
}
