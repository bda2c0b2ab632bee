import { useEffect, useRef } from "preact/hooks";
import { listenToMouse } from "../../input/mouse.ts";
import { controller, labelFor } from "../page/devices.ts";
import { reducedMotion } from "../page/preferences.ts";
import { useLive, useSession } from "./live.ts";

/** Phaser is most of the download, so the title screen does not wait for it. */
export const loadScene = () => import("../../scene/index.ts");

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
  useEffect(() => (ref.current ? listenToMouse(ref.current, controller) : undefined), []);

  return (
    <div ref={ref} class="world" role="img" aria-label={useLive(({ level }) => level?.name)} />
  );
}
