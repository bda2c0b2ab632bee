import type { Control, Direction } from "./controls.ts";
import type { InputTarget } from "./inputTarget.ts";
import { noteGamePress, noteSteering } from "./presses.ts";
import { DIRECTIONS, directionsOf } from "./stick.ts";

/** In the order of the standard mapping. The direction pad follows these. */
const PAD_BUTTONS: readonly { label: string; control: Control }[] = [
  { label: "A", control: "jump" },
  { label: "B", control: "dash" },
  { label: "X", control: "attack" },
  { label: "Y", control: "interact" },
  { label: "LB", control: "nextSlot" },
  { label: "RB", control: "useItem" },
  { label: "LT", control: "area" },
  { label: "RT", control: "special" },
  { label: "Back", control: "journal" },
  { label: "Start", control: "pause" },
  { label: "L3", control: "shield" },
  { label: "R3", control: "freeze" },
];

/** What a button does instead while Down is held. */
const WITH_DOWN: Partial<Record<Control, Control>> = {
  dash: "slide",
  journal: "calls",
  nextSlot: "ping",
};

export function padLabel(control: Control): string {
  const chord = PAD_BUTTONS.find((button) => WITH_DOWN[button.control] === control);
  if (chord) return `Down+${chord.label}`;
  if (isDirection(control)) return control.replace(/^./, (first) => first.toUpperCase());
  return PAD_BUTTONS.find((button) => button.control === control)?.label ?? "";
}

const FIRST_REPEAT_MS = 380;
const REPEAT_MS = 110;

/** Browsers send no events for a gamepad's buttons, so one that is connected is read each frame. */
export function listenToGamepads(target: InputTarget): void {
  let before = new Set<Control>();
  let repeatAtMs = 0;
  let frame = 0;

  function poll(nowMs: number): void {
    const pads = navigator.getGamepads().filter((pad) => pad !== null);
    const held = new Set(document.hasFocus() ? pads.flatMap(controlsHeldOn) : []);
    for (const control of before) {
      if (!held.has(control)) target.controller.release(`pad ${control}`);
    }
    for (const control of held) {
      const source = `pad ${control}`;
      if (!before.has(control)) {
        target.noteDevice("gamepad");
        if (!isDirection(control)) noteGamePress();
        if (control !== "jump") noteSteering();
        repeatAtMs = nowMs + FIRST_REPEAT_MS;
        if (!target.isPlaying()) steerMenu(control, target);
        else target.controller.press(source, (held.has("down") && WITH_DOWN[control]) || control);
      } else if (isDirection(control)) {
        if (target.isPlaying()) target.controller.resume(source, control);
        else if (nowMs >= repeatAtMs) {
          repeatAtMs = nowMs + REPEAT_MS;
          target.moveFocus(control);
        }
      }
    }
    before = held;
    if (pads.length > 0) frame = requestAnimationFrame(poll);
  }

  addEventListener("gamepadconnected", () => {
    cancelAnimationFrame(frame);
    frame = requestAnimationFrame(poll);
  });
}

function controlsHeldOn({ buttons, axes: [x = 0, y = 0] }: Gamepad): Control[] {
  const stick = directionsOf(x, y);
  return [
    ...DIRECTIONS.filter(
      (way, index) => stick[way] || buttons[PAD_BUTTONS.length + index]?.pressed,
    ),
    ...PAD_BUTTONS.filter((_, index) => buttons[index]?.pressed).map(({ control }) => control),
  ];
}

function steerMenu(control: Control, target: InputTarget): void {
  if (isDirection(control)) target.moveFocus(control);
  else if (control === "dash") target.goBack();
  else if (control !== "jump") target.goBack(control);
  else if (document.activeElement instanceof HTMLElement) document.activeElement.click();
}

const isDirection = (control: Control): control is Direction =>
  DIRECTIONS.some((direction) => direction === control);
