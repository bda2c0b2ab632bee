import type { Controller } from "./controller.ts";

/** In the order of `MouseEvent.button`. */
const MOUSE_CONTROLS = ["attack", "area", "special"] as const;

/**
 * Lets clicks on `surface` fight, and returns what stops that. It hears mouse events, since a
 * pointer reports only the first button to go down and the last to come up.
 */
export function listenToMouse(surface: HTMLElement, controller: Controller): () => void {
  const listening = new AbortController();
  const onDown = (event: MouseEvent) => {
    const control = MOUSE_CONTROLS[event.button];
    if (!control) return;
    // The middle button would start scrolling.
    if (control === "area") event.preventDefault();
    controller.press(`mouse ${event.button}`, control);
  };
  // Otherwise a tap is followed by the events of a mouse.
  const onTouch = (event: PointerEvent) => event.pointerType === "touch" && event.preventDefault();
  surface.addEventListener("mousedown", onDown, listening);
  surface.addEventListener("pointerdown", onTouch, listening);
  surface.addEventListener("contextmenu", (event) => event.preventDefault(), listening);
  addEventListener("mouseup", ({ button }) => controller.release(`mouse ${button}`), listening);
  return () => listening.abort();
}
