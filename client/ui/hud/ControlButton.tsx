import type { ComponentChildren } from "preact";
import type { Control } from "../../input/controls.ts";
import { controller } from "../page/devices.ts";

interface Props {
  control: Control;
  label: string;
  look: string;
  pressed?: boolean;
  children: ComponentChildren;
}

/** A control on the screen. It acts on touch, not on release, and works beside other fingers. */
export function ControlButton({ control, label, look, pressed, children }: Props) {
  const source = `screen ${control}`;
  return (
    <button
      type="button"
      class={look}
      title={label}
      aria-label={label}
      aria-pressed={pressed}
      tabIndex={-1}
      onPointerDown={({ currentTarget, pointerId }) => {
        currentTarget.setPointerCapture(pointerId);
        controller.press(source, control);
      }}
      onLostPointerCapture={() => controller.release(source)}
      // The click that follows a tap would land on whatever menu the touch has just opened.
      onTouchEnd={(event) => event.cancelable && event.preventDefault()}
      // A screen reader clicks with no pointer.
      onClick={({ detail }) => {
        if (detail > 0) return;
        controller.press(source, control);
        controller.release(source);
      }}
    >
      {children}
    </button>
  );
}
