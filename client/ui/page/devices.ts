import { computed, effect, signal } from "@preact/signals";
import { keyLabel } from "../../input/bindings.ts";
import { Controller } from "../../input/controller.ts";
import { CONTROL_FACTS, type Control, type Device, isControl } from "../../input/controls.ts";
import { listenToGamepads, padLabel } from "../../input/gamepad.ts";
import type { InputTarget } from "../../input/inputTarget.ts";
import { listenToKeyboard } from "../../input/keyboard.ts";
import { moveFocus } from "../../input/moveFocus.ts";
import { watchPresses } from "../../input/presses.ts";
import { topDialog } from "../kit/dialogStack.ts";
import { bindings } from "./preferences.ts";
import { runningGameId } from "./route.ts";

export const controller = new Controller();

/** The device used last, which decides the hints shown and whether touch controls are. */
export const device = signal<Device>(
  matchMedia("(pointer: coarse)").matches ? "touch" : "keyboard",
);

const TOUCH_LABELS: Partial<Record<Control, string>> = {
  left: "Left",
  right: "Right",
  up: "Up",
  down: "Down",
  attack: "Hit",
  interact: "Use",
};

/** What to press for a control on the device in use. `slots` stands for the whole hotbar. */
export function labelFor(name: string): string {
  if (name === "slots") {
    if (device.value === "keyboard") return `${labelFor("slot1")}-${labelFor("slot8")}`;
    return device.value === "touch"
      ? "Tap a slot"
      : `${labelFor("nextSlot")}, ${labelFor("useItem")}`;
  }
  if (!isControl(name)) return name;
  if (device.value === "gamepad") return padLabel(name);
  if (device.value === "touch") return TOUCH_LABELS[name] ?? CONTROL_FACTS[name].name;
  const [first, second] = bindings.value[name];
  return keyLabel(first || second);
}

export function listenToDevices(): void {
  const isPlaying = computed(() => runningGameId.value !== null && !topDialog.value);
  const target: InputTarget = {
    controller,
    isPlaying: () => isPlaying.value,
    noteDevice(used) {
      device.value = used;
    },
    moveFocus: (direction) => moveFocus(topDialog.value?.element ?? document.body, direction),
    goBack: (control) => topDialog.value?.goBack(control),
  };
  watchPresses();
  listenToKeyboard(target, () => bindings.value);
  listenToGamepads(target);
  addEventListener("pointerdown", ({ pointerType }) => {
    if (pointerType === "touch") target.noteDevice("touch");
  });

  // The release of a key is never heard once the focus is elsewhere.
  addEventListener("blur", () => controller.releaseAll());
  document.addEventListener("visibilitychange", () => controller.releaseAll());
  effect(() => {
    if (!isPlaying.value) controller.releaseAll();
  });
}
