import { useEffect, useRef } from "preact/hooks";
import { controller, labelFor } from "../page/devices.ts";
import { reducedMotion } from "../page/preferences.ts";
import { useLive, useSession } from "./live.ts";

/** Phaser is most of the download, so the title screen does not wait for it. */
export const loadScene = () => import("../../scene/index.ts");

const MOUSE_CONTROLS = ["attack", "area", "special"] as const;

export function World({ onDrawn, onFailure }: { onDrawn(): void; onFailure(): void }) {
  const session = useSession();
  const ref = useRef<HTMLDivElement>(null);

  useEffect(() => {
    const mounting = loadScene().then(({ mountWorld }) => {
      if (!ref.current) return;
      requestAnimationFrame(onDrawn);
      return mountWorld(ref.current, {
        session,
        readButtons: () => controller.readButtons(session.step),
        reducedMotion: () => reducedMotion.value,
        labelFor,
      });
    }, onFailure);
    return () => void mounting.then((world) => world?.destroy());
  }, [session]);

  return (
    <div
      ref={ref}
      class="world"
      role="img"
      aria-label={useLive(({ level }) => level?.name)}
      onPointerDown={({ pointerType, button, pointerId, currentTarget }) => {
        const control = MOUSE_CONTROLS[button];
        if (pointerType !== "mouse" || !control) return;
        currentTarget.setPointerCapture(pointerId);
        controller.press("mouse", control);
      }}
      onLostPointerCapture={() => controller.release("mouse")}
      onContextMenu={(event) => event.preventDefault()}
    />
  );
}
