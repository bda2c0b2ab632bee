import { useEffect, useRef } from "preact/hooks";
import { reducedMotion } from "../page/preferences.ts";
import { paintOlympus } from "./olympus.ts";

const FRAME_MS = 100;

export function Backdrop() {
  const ref = useRef<HTMLCanvasElement>(null);
  const isStill = reducedMotion.value;

  useEffect(() => {
    const brush = ref.current?.getContext("2d");
    if (!brush) return;
    let draw = () => {};
    const resize = () => {
      // A whole zoom keeps every pixel square.
      const zoom = Math.max(2, Math.round(Math.sqrt((innerWidth * innerHeight) / (400 * 225))));
      brush.canvas.width = Math.ceil(innerWidth / zoom);
      brush.canvas.height = Math.ceil(innerHeight / zoom);
      const paint = paintOlympus(brush.canvas.width, brush.canvas.height);
      draw = () => paint(brush, isStill ? 0 : performance.now() / 1000);
      draw();
    };
    resize();
    addEventListener("resize", resize);
    const timer = isStill ? undefined : setInterval(() => document.hidden || draw(), FRAME_MS);
    return () => {
      removeEventListener("resize", resize);
      clearInterval(timer);
    };
  }, [isStill]);

  return (
    <canvas
      ref={ref}
      class="backdrop"
      role="img"
      aria-label="Four mortals on a ledge of the Underworld look up at Mount Olympus."
    />
  );
}
