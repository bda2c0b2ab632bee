import type { Controller } from "./controller.ts";
import type { Control, Device, Direction } from "./controls.ts";

/** Where a device sends its input: to the hero while playing, and to the menus otherwise. */
export interface InputTarget {
  controller: Controller;
  isPlaying(): boolean;
  noteDevice(device: Device): void;
  moveFocus(direction: Direction): void;
  /** Closes the top menu. Given a control, only a menu which that control toggles. */
  goBack(control?: Control): void;
}
