import { useSignal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import {
  BAR_LENGTH,
  isInZone,
  MISS_DAMAGE,
  markerAt,
  PASSAGE_COVERS,
  zoneOf,
} from "../../../shared/content/passage.ts";
import { playSound } from "../../audio/index.ts";
import { placeOfKey } from "../../input/bindings.ts";
import { DOUBLE_PRESS_MS } from "../../input/presses.ts";
import { accepted } from "../game/act.ts";
import { openMenu } from "../game/commands.tsx";
import { useLive, useSession } from "../game/live.ts";
import { Button } from "../kit/Button.tsx";
import { useFrames } from "../kit/useFrames.ts";
import { bindings } from "../page/preferences.ts";

const DASH_CONTROLS = ["jump", "dash", "attack", "interact"];

export function Minigame() {
  const session = useSession();
  const cover = useLive(({ sheet }) => sheet?.passage.cover ?? 0);
  const verdict = useSignal("Stop the marker in the gold, while his eye is shut.");
  const bar = useRef<HTMLDivElement>(null);
  const button = useRef<HTMLButtonElement>(null);
  /** The step on the screen, and the round in which the player stopped it there. */
  const shown = useRef({ step: 0, stoppedRound: -1 }).current;
  /** Begin counts as the first press. */
  const pressedAtMs = useRef(performance.now());

  useLayoutEffect(() => button.current?.focus(), []);
  // A new room's clock starts again, so its round can have the number of the stopped one.
  const forgetStop = () => {
    shown.stoppedRound = -1;
  };
  useLayoutEffect(() => session.on("status", forgetStop), [session]);
  useFrames(() => {
    const passage = session.sheet?.passage;
    if (!passage || passage.roundStartStep === shown.stoppedRound) return;
    forgetStop();
    shown.step = session.step;
    const place = markerAt(passage.cover, shown.step - passage.roundStartStep);
    bar.current?.style.setProperty("--marker", `${place / BAR_LENGTH}`);
  });

  async function stopMarker(): Promise<void> {
    const passage = session.sheet?.passage;
    if (!passage || passage.roundStartStep === shown.stoppedRound) return;
    const isHit = isInZone(passage.cover, shown.step - passage.roundStartStep);
    if (!isHit && performance.now() - pressedAtMs.current < DOUBLE_PRESS_MS) return;
    pressedAtMs.current = performance.now();
    shown.stoppedRound = passage.roundStartStep;
    if (!accepted(await session.act({ type: "stopMarker", step: shown.step }))) {
      forgetStop();
      return;
    }
    playSound(isHit ? "dash" : "hurt");
    verdict.value = isHit
      ? "Unseen. The next gap is harder."
      : `He saw you! That costs up to ${MISS_DAMAGE} health.`;
  }

  const { from, to } = zoneOf(cover);
  return (
    <>
      <p class="narration" role="status">
        <b class="number">{`${cover}/${PASSAGE_COVERS}`}</b> {verdict}
      </p>
      <div
        ref={bar}
        class="timing"
        style={{ "--from": from / BAR_LENGTH, "--to": to / BAR_LENGTH }}
      />
      <div class="row fill">
        {/* A click comes on release, which is too late here. A gamepad sends only the click. */}
        <button
          ref={button}
          type="button"
          autofocus
          class="button primary"
          onPointerDown={stopMarker}
          onClick={({ detail }) => detail === 0 && stopMarker()}
          onKeyDown={(event) => {
            const control = placeOfKey(bindings.value, event.code)?.control ?? "";
            if (!DASH_CONTROLS.includes(control) && event.key !== "Enter") return;
            event.preventDefault();
            if (!event.repeat) void stopMarker();
          }}
        >
          Dash!
        </button>
        <Button onPress={openMenu}>Menu</Button>
      </div>
    </>
  );
}
