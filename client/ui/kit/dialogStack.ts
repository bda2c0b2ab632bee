import { computed, signal } from "@preact/signals";
import type { VNode } from "preact";
import type { Control } from "../../input/controls.ts";

export interface ShownDialog {
  element: HTMLDialogElement;
  isMenu: boolean;
  goBack(control?: Control): void;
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

const awaitedAnswers = signal(0);

/** While a request that cannot be called back is on its way, its dialog cannot be cancelled. */
export const isAwaitingAnswer = computed(() => awaitedAnswers.value > 0);

export async function holdingDialog(request: () => unknown): Promise<void> {
  awaitedAnswers.value++;
  try {
    await request();
  } finally {
    awaitedAnswers.value--;
  }
}
