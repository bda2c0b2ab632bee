import { Button } from "../../shared/movement/buttons.ts";

/** Everything that can be bound to a key, with its name on the settings screen. */
export const CONTROL_NAMES = {
  left: "Move left",
  right: "Move right",
  up: "Climb up",
  down: "Crouch, climb down",
  jump: "Jump",
  dash: "Dash",
  slide: "Slide",
  attack: "Attack",
  special: "Heavy strike",
  area: "Whirlwind",
  interact: "Talk, take, enter",
  shield: "Raise shield",
  freeze: "Freeze time",
  drop: "Drop item",
  slot1: "Slot 1",
  slot2: "Slot 2",
  slot3: "Slot 3",
  slot4: "Slot 4",
  slot5: "Slot 5",
  nextSlot: "Next slot",
  useItem: "Use selected item",
  journal: "Journal",
  pause: "Menu",
} as const;

export type Control = keyof typeof CONTROL_NAMES;
export const CONTROLS = Object.keys(CONTROL_NAMES) as Control[];
export const isControl = (name: string): name is Control => Object.hasOwn(CONTROL_NAMES, name);

/** A control that happens once when pressed. The others are the buttons of the movement step. */
export type Command = Exclude<Control, keyof typeof Button>;
export const isCommand = (control: Control): control is Command => !(control in Button);

export type Device = "keyboard" | "gamepad" | "touch";
export type Direction = "left" | "right" | "up" | "down";
