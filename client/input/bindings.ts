import { CONTROLS, type Control } from "./controls.ts";

/** Two keys for each control, by `KeyboardEvent.code`. An empty string is no key. */
export type Bindings = Record<Control, [string, string]>;
export interface BindingPlace {
  control: Control;
  column: 0 | 1;
}

export const DEFAULT_BINDINGS: Bindings = {
  left: ["KeyA", "ArrowLeft"],
  right: ["KeyD", "ArrowRight"],
  up: ["KeyW", "ArrowUp"],
  down: ["KeyS", "ArrowDown"],
  jump: ["Space", "KeyZ"],
  dash: ["ShiftLeft", "ShiftRight"],
  slide: ["KeyF", ""],
  attack: ["KeyJ", "KeyX"],
  special: ["KeyK", "KeyC"],
  area: ["KeyL", "KeyV"],
  interact: ["KeyE", ""],
  shield: ["KeyB", ""],
  freeze: ["KeyU", ""],
  drop: ["KeyQ", ""],
  slot1: ["Digit1", ""],
  slot2: ["Digit2", ""],
  slot3: ["Digit3", ""],
  slot4: ["Digit4", ""],
  slot5: ["Digit5", ""],
  nextSlot: ["KeyR", ""],
  useItem: ["KeyG", ""],
  journal: ["KeyI", ""],
  pause: ["KeyP", ""],
};

/** Escape always opens the menu and Tab always moves the focus; the rest belong to the browser. */
export const isBindable = (code: string): boolean =>
  !/^(Escape|Tab|F\d+|(Meta|Alt|Control)(Left|Right)|Unidentified|)$/.test(code);

export function placeOfKey(bindings: Bindings, code: string): BindingPlace | undefined {
  const control = code ? CONTROLS.find((each) => bindings[each].includes(code)) : undefined;
  return control && { control, column: bindings[control][0] === code ? 0 : 1 };
}

/** A key serves one control, so the control that had it gets the replaced key in exchange. */
export function rebind(bindings: Bindings, place: BindingPlace, code: string): Bindings {
  const changed = structuredClone(bindings);
  const former = placeOfKey(bindings, code);
  if (former) changed[former.control][former.column] = bindings[place.control][place.column];
  changed[place.control][place.column] = code;
  return changed;
}

const KEY_LABELS: Record<string, string> = {
  ShiftLeft: "Shift",
  ShiftRight: "R Shift",
  Backquote: "`",
  Minus: "-",
  Equal: "=",
  BracketLeft: "[",
  BracketRight: "]",
  Backslash: "\\",
  Semicolon: ";",
  Quote: "'",
  Comma: ",",
  Period: ".",
  Slash: "/",
};

export const keyLabel = (code: string): string =>
  KEY_LABELS[code] ?? code.replace(/^(Key|Digit|Arrow)/, "").replace("Numpad", "Num ");
