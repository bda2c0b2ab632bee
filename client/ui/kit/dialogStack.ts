import { computed, signal } from "@preact/signals";
import type { VNode } from "preact";
import type { Control } from "../../input/controls.ts";

export interface ShownDialog {
  element: HTMLDialogElement;
  toggledBy: Control | undefined;
  isMenu: boolean;
}

/** The menus that the player opened, first at the bottom. */
export const menus = signal<readonly { key: number; view: VNode }[]>([]);

/** Every dialog on the page: the menus, and those that the game puts up, such as death. */
export const shownDialogs = signal<readonly ShownDialog[]>([]);
export const topDialog = computed(() => shownDialogs.value.at(-1));

let nextKey = 0;

export function openDialog(view: VNode): void {
  menus.value = [...menus.value, { key: nextKey++, view }];
}

export function closeDialog(): void {
  menus.value = menus.value.slice(0, -1);
}

export function closeAllDialogs(): void {
  menus.value = [];
}
