import { CONTROL_FACTS, CONTROLS, type Control } from "./controls.ts";

/** Two keys for each control, by `KeyboardEvent.code`. An empty string is no key. */
export type Bindings = Record<Control, [string, string]>;
export interface BindingPlace {
  control: Control;
  column: 0 | 1;
}

export const DEFAULT_BINDINGS = Object.fromEntries(
  CONTROLS.map((control) => [control, CONTROL_FACTS[control].keys]),
) as Bindings;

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
