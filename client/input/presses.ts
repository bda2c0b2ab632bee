/** A second press this soon after the first is a slip of the finger, not a second intention. */
export const DOUBLE_PRESS_MS = 400;
const SAME_PLACE_PIXELS = 24;

/** The last click on a button. One made by a key or a gamepad is at the screen's corner. */
let lastClick: MouseEvent | undefined;
let lastGamePressMs = Number.NEGATIVE_INFINITY;

/** Call for every press that the hero would obey, also while a dialog keeps it from them. */
export function noteGamePress(): void {
  lastGamePressMs = performance.now();
}

export const msSinceGamePress = (): number => performance.now() - lastGamePressMs;

/** Call when the player moves the focus or goes back: what they press next is meant. */
export function noteSteering(): void {
  lastClick = undefined;
}

/** Makes every button on the page act once for a double press, and under a second finger too. */
export function watchPresses(): void {
  addEventListener("pointerdown", noteGamePress, { capture: true });
  addEventListener("click", dropSecondClick, { capture: true });
  addEventListener("touchend", clickBesideOtherFingers);
}

/** The second half of a double press would also land on whatever the first half has opened. */
function dropSecondClick(click: MouseEvent): void {
  const control = click.target instanceof Element && click.target.closest("button, label");
  if (!control) return;
  if (click.detail === 2 || (lastClick && repeats(click, lastClick))) {
    click.preventDefault();
    click.stopPropagation();
  } else if (control instanceof HTMLButtonElement) {
    lastClick = click;
  }
}

const repeats = (click: MouseEvent, earlier: MouseEvent): boolean =>
  click.timeStamp - earlier.timeStamp < DOUBLE_PRESS_MS &&
  Math.hypot(click.clientX - earlier.clientX, click.clientY - earlier.clientY) < SAME_PLACE_PIXELS;

/** A browser makes no click of a tap while another finger is down, as a thumb on the stick is. */
function clickBesideOtherFingers({ touches, changedTouches }: TouchEvent): void {
  if (touches.length === 0) return;
  for (const { target, clientX, clientY } of changedTouches) {
    const button = target instanceof Element ? target.closest("button") : null;
    if (!button?.contains(document.elementFromPoint(clientX, clientY))) continue;
    button.dispatchEvent(
      new MouseEvent("click", { bubbles: true, cancelable: true, detail: 1, clientX, clientY }),
    );
  }
}
