import type { Direction } from "./controls.ts";

export const FOCUSABLE = "button:enabled, input:enabled, textarea, a[href], summary";
const AXES = {
  left: { x: -1, y: 0 },
  right: { x: 1, y: 0 },
  up: { x: 0, y: -1 },
  down: { x: 0, y: 1 },
};

/** Moves the focus to the nearest control that way within `scope`, or nudges a focused slider. */
export function moveFocus(scope: Element, direction: Direction): void {
  const axis = AXES[direction];
  const current = document.activeElement;
  if (current instanceof HTMLInputElement && current.type === "range" && axis.x !== 0) {
    current.stepUp(axis.x);
    current.dispatchEvent(new Event("input", { bubbles: true }));
    return;
  }

  const controls = controlsIn(scope);
  if (!current || !controls.some((control) => control === current)) {
    controls[0]?.focus();
    return;
  }

  const from = current.getBoundingClientRect();
  let nearest: HTMLElement | undefined;
  let leastCost = Number.POSITIVE_INFINITY;
  for (const control of controls) {
    const cost = costOfMove(from, control.getBoundingClientRect(), axis);
    if (cost < leastCost) [nearest, leastCost] = [control, cost];
  }
  if (nearest) nearest.focus();
  // Past the last control there may still be text to read.
  else scope.querySelector("[data-scrolls]")?.scrollBy(0, axis.y * 80);
}

/** For when the control that had the focus, at `place`, has gone. */
export function focusNearest(scope: Element, place: DOMRect): void {
  const distanceTo = (control: HTMLElement) => {
    const { x, y } = control.getBoundingClientRect();
    return Math.hypot(x - place.x, y - place.y);
  };
  controlsIn(scope)
    .sort((one, other) => distanceTo(one) - distanceTo(other))[0]
    ?.focus();
}

const controlsIn = (scope: Element) =>
  [...scope.querySelectorAll<HTMLElement>(FOCUSABLE)].filter((control) =>
    control.checkVisibility(),
  );

/** Straying sideways costs more than going far, so the focus keeps to its row or column. */
function costOfMove(from: DOMRect, to: DOMRect, axis: { x: number; y: number }): number {
  const offsetX = to.x + to.width / 2 - (from.x + from.width / 2);
  const offsetY = to.y + to.height / 2 - (from.y + from.height / 2);
  const gapX = Math.abs(offsetX) - (from.width + to.width) / 2;
  const gapY = Math.abs(offsetY) - (from.height + to.height) / 2;
  const [ahead, aside, drift] = axis.x ? [gapX, gapY, offsetY] : [gapY, gapX, offsetX];
  if (offsetX * axis.x + offsetY * axis.y <= 0 || ahead < -2) return Number.POSITIVE_INFINITY;
  return ahead + Math.max(0, aside) * (axis.x ? 4 : 0.25) + Math.abs(drift) / 100;
}
