import type { TargetedPointerEvent } from "preact";
import { useRef } from "preact/hooks";
import type { Direction } from "../../input/controls.ts";
import { DIRECTIONS, directionsOf } from "../../input/stick.ts";
import { nearestUsable } from "../../net/usable.ts";
import { useLive } from "../game/live.ts";
import { controller, labelFor } from "../page/devices.ts";
import { ControlButton } from "./ControlButton.tsx";

const BUTTONS = ["jump", "attack", "dash", "slide", "interact"] as const;

export function TouchControls() {
  const canUse = useLive((session) => nearestUsable(session) !== undefined);
  return (
    <>
      <Stick />
      <div class="touch-buttons" data-can-use={canUse}>
        {BUTTONS.map((control) => (
          <ControlButton
            key={control}
            control={control}
            look={`round ${control}`}
            label={labelFor(control)}
          >
            {labelFor(control)}
          </ControlButton>
        ))}
      </div>
    </>
  );
}

function Stick() {
  const held = useRef(new Set<Direction>());

  function tilt(stick: HTMLElement, x: number, y: number): void {
    const directions = directionsOf(x, y);
    for (const direction of DIRECTIONS) {
      const source = `stick ${direction}`;
      if (!directions[direction]) controller.release(source);
      else if (!held.current.has(direction)) controller.press(source, direction);
    }
    held.current = new Set(DIRECTIONS.filter((direction) => directions[direction]));
    stick.style.setProperty("--x", `${x}`);
    stick.style.setProperty("--y", `${y}`);
  }

  function follow({
    currentTarget,
    pointerId,
    clientX,
    clientY,
  }: TargetedPointerEvent<HTMLElement>): void {
    if (!currentTarget.hasPointerCapture(pointerId)) return;
    const { left, top, width } = currentTarget.getBoundingClientRect();
    const x = (2 * (clientX - left)) / width - 1;
    const y = (2 * (clientY - top)) / width - 1;
    const length = Math.max(1, Math.hypot(x, y));
    tilt(currentTarget, x / length, y / length);
  }

  return (
    <div
      class="stick"
      role="application"
      aria-label="Movement stick"
      onPointerDown={(event) => {
        event.currentTarget.setPointerCapture(event.pointerId);
        follow(event);
      }}
      onPointerMove={follow}
      onLostPointerCapture={({ currentTarget }) => tilt(currentTarget, 0, 0)}
    />
  );
}
