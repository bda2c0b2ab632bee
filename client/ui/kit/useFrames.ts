import { useEffect, useRef } from "preact/hooks";

/** Calls `draw` every frame, with the time in seconds, for as long as the component is shown. */
export function useFrames(draw: (seconds: number) => void): void {
  const latest = useRef(draw);
  latest.current = draw;
  useEffect(() => {
    let frame = requestAnimationFrame(function onFrame(nowMs) {
      frame = requestAnimationFrame(onFrame);
      latest.current(nowMs / 1000);
    });
    return () => cancelAnimationFrame(frame);
  }, []);
}
