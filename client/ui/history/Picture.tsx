import { useEffect, useRef } from "preact/hooks";
import type { Scene } from "../../../shared/protocol/http.ts";

const SIZE = { width: 192, height: 96 };

/** A checkpoint's place. It is fetched when it scrolls into view, since a history can be long. */
export function Picture({ fetchScene, label }: { fetchScene(): Promise<Scene>; label: string }) {
  const ref = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    const brush = ref.current?.getContext("2d");
    if (!brush) return;
    const observer = new IntersectionObserver((sightings) => {
      if (!sightings.some(({ isIntersecting }) => isIntersecting)) return;
      observer.disconnect();
      // Without its picture, as while the server is away, the entry is still of use.
      Promise.all([fetchScene(), import("./paintScene.ts")]).then(
        ([scene, { paintScene }]) => paintScene(brush, scene),
        () => {},
      );
    });
    observer.observe(brush.canvas);
    return () => observer.disconnect();
  }, []);
  return <canvas ref={ref} class="picture" {...SIZE} role="img" aria-label={label} />;
}
