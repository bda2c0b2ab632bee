import { type Bindings, placeOfKey } from "./bindings.ts";
import type { Direction } from "./controls.ts";
import type { InputTarget } from "./inputTarget.ts";
import { noteGamePress, noteSteering } from "./presses.ts";

const ARROWS: Record<string, Direction> = {
  ArrowLeft: "left",
  ArrowRight: "right",
  ArrowUp: "up",
  ArrowDown: "down",
};

const isConfirmKey = ({ key }: KeyboardEvent) => key === " " || key === "Enter";

export function listenToKeyboard(target: InputTarget, bindings: () => Bindings): void {
  addEventListener("keydown", (event) => {
    if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
    const control = placeOfKey(bindings(), event.code)?.control;
    if (!isTyping(event)) target.noteDevice("keyboard");
    if (control) noteGamePress();
    if (!isConfirmKey(event)) noteSteering();

    if (event.code === "Escape") {
      event.preventDefault();
      if (event.repeat) return;
      if (target.isPlaying()) target.controller.press(event.code, "pause");
      else target.goBack();
    } else if (target.isPlaying()) {
      if (!control) return;
      event.preventDefault();
      if (event.repeat) target.controller.resume(event.code, control);
      else target.controller.press(event.code, control);
    } else {
      steerMenu(event, target);
      // The keys that work a menu do only that there, whatever else they are bound to.
      const isMenuKey = isConfirmKey(event) || event.code in ARROWS || isTyping(event);
      if (control && !event.repeat && !isMenuKey) target.goBack(control);
    }
  });
  addEventListener("keyup", (event) => target.controller.release(event.code));
}

function steerMenu(event: KeyboardEvent, target: InputTarget): void {
  // A jump key still held when a menu opens must not press the button that took the focus.
  if (event.repeat && event.target instanceof HTMLButtonElement && isConfirmKey(event)) {
    event.preventDefault();
  }
  const direction = ARROWS[event.code];
  if (!direction) return;
  const isSideways = direction === "left" || direction === "right";
  if (isSideways && event.target instanceof HTMLInputElement && event.target.type !== "checkbox") {
    return;
  }
  event.preventDefault();
  target.moveFocus(direction);
}

const isTyping = ({ target }: KeyboardEvent): boolean =>
  target instanceof HTMLInputElement && target.type === "text";
