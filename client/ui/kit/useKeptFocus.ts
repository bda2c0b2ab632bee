import type { RefObject } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { FOCUSABLE, focusNearest } from "../../input/moveFocus.ts";

/** Keeps the focus on a control, when the one that has it goes or a picture is clicked. */
export function useKeptFocus(ref: RefObject<HTMLElement | null>, isActive: boolean): void {
  const last = useRef<{ control: HTMLElement; place: DOMRect } | undefined>(undefined);

  useEffect(() => {
    const scope = ref.current;
    if (!scope || !isActive) return;
    const keep = () => {
      const control = document.activeElement;
      if (control instanceof HTMLElement && control.matches(FOCUSABLE)) {
        if (scope.contains(control)) {
          last.current = { control, place: control.getBoundingClientRect() };
        }
      } else if (last.current?.control.isConnected === false) {
        focusNearest(scope, last.current.place);
      } else if (last.current?.control instanceof HTMLButtonElement) {
        last.current.control.focus({ preventScroll: true });
      }
    };
    const changes = new MutationObserver(keep);
    changes.observe(scope, { childList: true, subtree: true });
    const listening = new AbortController();
    scope.addEventListener("click", keep, listening);
    scope.addEventListener("keyup", keep, listening);
    keep();
    return () => {
      changes.disconnect();
      listening.abort();
    };
  }, [ref, isActive]);
}
