import { useSignal } from "@preact/signals";
import { useMemo, useRef } from "preact/hooks";
import { CUTSCENE_LINES, isInZone, PASSAGE_NAME } from "../../../shared/content/passage.ts";
import { act } from "../game/act.ts";
import { openMenu } from "../game/commands.tsx";
import { useLive, useSession } from "../game/live.ts";
import { Health } from "../hud/Vitals.tsx";
import { Button } from "../kit/Button.tsx";
import { Dialog } from "../kit/Dialog.tsx";
import { useFrames } from "../kit/useFrames.ts";
import { reducedMotion } from "../page/preferences.ts";
import { CAVE, paintCave } from "./cave.ts";
import { Minigame } from "./Minigame.tsx";

const ROAR_SECONDS = 0.9;
const WALK_COVERS_PER_SECOND = 1.2;
const DASH_COVERS_PER_SECOND = 5;

export function Passage() {
  const isCutscene = useLive(({ sheet }) => sheet?.passage.scene !== "minigame");
  return (
    <Dialog title={PASSAGE_NAME} look="passage" fixed onMenu={openMenu} heading={<Health />}>
      <Cave />
      {isCutscene ? <Cutscene /> : <Minigame />}
    </Dialog>
  );
}

function Cutscene() {
  const session = useSession();
  const line = useSignal(0);
  const begin = () => act(session, { type: "endCutscene" });
  const isLast = line.value === CUTSCENE_LINES.length - 1;
  return (
    <>
      <p class="narration" role="status">
        {CUTSCENE_LINES[line.value]}
      </p>
      <div class="row fill">
        <Button look="primary" autofocus onPress={isLast ? begin : () => line.value++}>
          {isLast ? "Begin" : "Next"}
        </Button>
        <Button onPress={begin}>Skip</Button>
      </div>
    </>
  );
}

function Cave() {
  const session = useSession();
  const canvas = useRef<HTMLCanvasElement>(null);
  const paint = useMemo(paintCave, []);
  const shown = useRef({
    progress: (session.sheet?.passage.cover ?? 0) || -1,
    misses: session.sheet?.passage.misses ?? 0,
    roarEnds: 0,
    seconds: performance.now() / 1000,
  }).current;

  useFrames((seconds) => {
    const brush = canvas.current?.getContext("2d");
    const passage = session.sheet?.passage;
    if (!brush || !passage) return;
    const speed = shown.progress < 0 ? WALK_COVERS_PER_SECOND : DASH_COVERS_PER_SECOND;
    const stride = reducedMotion.value
      ? Number.POSITIVE_INFINITY
      : speed * (seconds - shown.seconds);
    shown.progress = Math.min(passage.cover, shown.progress + stride);
    if (passage.misses > shown.misses) shown.roarEnds = seconds + ROAR_SECONDS;
    shown.misses = passage.misses;
    shown.seconds = seconds;

    // In the minigame his eye is shut exactly while the marker is in the zone.
    const isAsleep =
      passage.scene !== "minigame" ||
      isInZone(passage.cover, session.step - passage.roundStartStep);
    paint(brush, {
      seconds: reducedMotion.value ? 0 : seconds,
      progress: shown.progress,
      colour: session.member?.colour ?? 0,
      cyclops: seconds < shown.roarEnds ? "roaring" : isAsleep ? "idle" : "watching",
    });
  });

  return (
    <canvas
      ref={canvas}
      class="cave"
      {...CAVE}
      role="img"
      aria-label="A Cyclops looms over a row of boulders."
    />
  );
}
