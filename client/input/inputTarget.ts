import type { Controller } from "./controller.ts";
import type { Control, Device, Direction } from "./controls.ts";

/** Where a device sends its input: to the hero while playing, and to the menus otherwise. */
export interface InputTarget {
  controller: Controller;
  isPlaying(): boolean;
  noteDevice(device: Device): void;
  moveFocus(direction: Direction): void;
  /** Escape or B was pressed in a dialog, or else `control`, which may be the one that opened it. */
  goBack(control?: Control): void;
}
