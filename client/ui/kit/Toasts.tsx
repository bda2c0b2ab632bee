import { signal } from "@preact/signals";
import type { Notice } from "../../../shared/protocol/messages.ts";

const MOST_SHOWN = 3;
const toasts = signal<readonly (Notice & { key: number })[]>([]);
let nextKey = 0;

/** Trouble that lasts, such as a lost connection. It stays up until it is cleared. */
export const standingTrouble = signal("");

export function toast(kind: Notice["kind"], text: string): void {
  const key = nextKey++;
  const others = toasts.peek().filter((shown) => shown.text !== text);
  toasts.value = [...others, { kind, text, key }].slice(-MOST_SHOWN);
  const readingMs = 2000 + 50 * text.length;
  setTimeout(() => {
    toasts.value = toasts.value.filter((shown) => shown.key !== key);
  }, readingMs);
}

/** Drawn inside the top dialog when there is one, since all outside it is hidden from readers. */
export function Toasts() {
  return (
    <div class="toasts">
      <div role="alert">
        {standingTrouble.value && <p class="toast trouble">{standingTrouble}</p>}
      </div>
      <div role="log" aria-label="Notices">
        {toasts.value.map(({ key, kind, text }) => (
          <p key={key} class={`toast ${kind}`}>
            {text}
          </p>
        ))}
      </div>
    </div>
  );
}
