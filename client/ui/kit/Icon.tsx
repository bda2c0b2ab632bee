import { useLayoutEffect, useRef } from "preact/hooks";
import { type Pose, spriteCanvas } from "./spriteCanvas.ts";

interface Props extends Pose {
  name: string;
  /** Without one the icon is decoration, and readers skip it. */
  label?: string;
}

/** A sprite at the size of its surroundings' `--zoom`. */
export function Icon({ name, label, animation, variant }: Props) {
  const source = spriteCanvas(name, { animation, variant });
  const ref = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => {
    const context = ref.current?.getContext("2d");
    context?.clearRect(0, 0, source.width, source.height);
    context?.drawImage(source, 0, 0);
  }, [source]);
  return (
    <canvas
      ref={ref}
      class="icon"
      width={source.width}
      height={source.height}
      style={{ "--width": source.width }}
      role="img"
      aria-label={label}
      aria-hidden={!label}
    />
  );
}
