import { Button } from "../../shared/movement/buttons.ts";
import type { Action } from "../../shared/protocol/actions.ts";

interface ControlFacts {
  /** On the settings screen. */
  name: string;
  /** Its two default keys, by `KeyboardEvent.code`. An empty string is no key. */
  keys: [string, string];
  /** For a control that only sends an action. */
  action?: Action;
}

const FACTS = {
  left: { name: "Move left", keys: ["KeyA", "ArrowLeft"] },
  right: { name: "Move right", keys: ["KeyD", "ArrowRight"] },
  up: { name: "Climb up", keys: ["KeyW", "ArrowUp"] },
  down: { name: "Crouch, climb down", keys: ["KeyS", "ArrowDown"] },
  jump: { name: "Jump", keys: ["Space", "KeyZ"] },
  dash: { name: "Dash", keys: ["ShiftLeft", "ShiftRight"] },
  slide: { name: "Slide", keys: ["KeyF", ""] },
  attack: { name: "Attack", keys: ["KeyJ", "KeyX"] },
  special: { name: "Heavy strike", keys: ["KeyK", "KeyC"] },
  area: { name: "Whirlwind", keys: ["KeyL", "KeyV"] },
  interact: { name: "Talk, take, enter", keys: ["KeyE", ""] },
  shield: { name: "Raise shield", keys: ["KeyB", ""], action: { type: "raiseShield" } },
  freeze: { name: "Freeze time", keys: ["KeyU", ""], action: { type: "freezeTime" } },
  drop: { name: "Drop item", keys: ["KeyQ", ""] },
  slot1: { name: "Slot 1", keys: ["Digit1", ""] },
  slot2: { name: "Slot 2", keys: ["Digit2", ""] },
  slot3: { name: "Slot 3", keys: ["Digit3", ""] },
  slot4: { name: "Slot 4", keys: ["Digit4", ""] },
  slot5: { name: "Slot 5", keys: ["Digit5", ""] },
  slot6: { name: "Slot 6", keys: ["Digit6", ""] },
  slot7: { name: "Slot 7", keys: ["Digit7", ""] },
  slot8: { name: "Slot 8", keys: ["Digit8", ""] },
  nextSlot: { name: "Next slot", keys: ["KeyR", ""] },
  useItem: { name: "Use selected item", keys: ["KeyG", ""] },
  ping: { name: 'Call "Over here!"', keys: ["KeyH", ""], action: { type: "call", call: "here" } },
  calls: { name: "Call to the party", keys: ["KeyT", ""] },
  journal: { name: "Journal", keys: ["KeyI", ""] },
  pause: { name: "Menu", keys: ["KeyP", ""] },
} satisfies Record<string, ControlFacts>;

/** Everything that can be bound to a key. */
export type Control = keyof typeof FACTS;
export const CONTROL_FACTS: Readonly<Record<Control, ControlFacts>> = FACTS;
export const CONTROLS = Object.keys(FACTS) as Control[];
export const isControl = (name: string): name is Control => Object.hasOwn(FACTS, name);

/** A control that happens once when pressed. The others are the buttons of the movement step. */
export type Command = Exclude<Control, keyof typeof Button>;
export const isCommand = (control: Control): control is Command => !(control in Button);

export type Device = "keyboard" | "gamepad" | "touch";
export type Direction = "left" | "right" | "up" | "down";
