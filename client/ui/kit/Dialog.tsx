import { useComputed } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import type { Control } from "../../input/controls.ts";
import { DOUBLE_PRESS_MS } from "../../input/presses.ts";
import { closeDialog, isAwaitingAnswer, shownDialogs, topDialog } from "./dialogStack.ts";
import { Toasts } from "./Toasts.tsx";
import { useKeptFocus } from "./useKeptFocus.ts";
import { useQuietHands } from "./useQuietHands.ts";

interface Props {
  title: string;
  /** Names a look in the style sheets. */
  look?: string;
  /** Stays until the game or one of its own buttons takes it away. */
  fixed?: boolean;
  /** The player did not ask for it, so it takes no press until they have stopped playing. */
  unbidden?: boolean;
  /** What Escape and the Menu key do in a fixed dialog. */
  onMenu?(): void;
  toggledBy?: Control;
  /** Stays in view above the part that scrolls. */
  heading?: ComponentChildren;
  children: ComponentChildren;
}

export function Dialog(props: Props) {
  const { title, look = "", fixed, unbidden = fixed, onMenu, toggledBy, heading, children } = props;
  const ref = useRef<HTMLDialogElement>(null);
  const titleId = useId();
  const openedAtMs = useRef(performance.now()).current;
  const isTop = useComputed(() => topDialog.value?.element === ref.current).value;
  const isReady = useQuietHands(Boolean(unbidden));
  const canClose = !fixed && isReady && !isAwaitingAnswer.value;
  useKeptFocus(ref, isTop && isReady);

  const goBack = useRef((_control?: Control) => {});
  goBack.current = (control) => {
    const isToggle = control === toggledBy && performance.now() - openedAtMs > DOUBLE_PRESS_MS;
    if (canClose && (!control || isToggle)) closeDialog();
    else if (!control || control === "pause") onMenu?.();
  };

  useLayoutEffect(() => {
    const element = ref.current;
    if (!element) return;
    element.showModal();
    shownDialogs.value = [
      ...shownDialogs.peek(),
      { element, isMenu: !fixed, goBack: (control) => goBack.current(control) },
    ];
    return () => {
      shownDialogs.value = shownDialogs.peek().filter((shown) => shown.element !== element);
      element.close();
    };
  }, []);
  useLayoutEffect(() => {
    if (unbidden && isReady) ref.current?.querySelector<HTMLElement>("[autofocus]")?.focus();
  }, [unbidden, isReady]);

  return (
    <dialog
      ref={ref}
      class={`dialog ${look}`}
      aria-labelledby={titleId}
      data-covered={!isTop}
      // A phone's back gesture can close a dialog without asking.
      onClose={({ currentTarget }) => {
        if (!currentTarget.isConnected) return;
        if (canClose) closeDialog();
        else currentTarget.showModal();
      }}
    >
      <div class="panel" inert={!isReady}>
        <header>
          <h2 id={titleId}>{title}</h2>
          {heading}
        </header>
        <div class="panel-body" data-scrolls>
          {children}
        </div>
        {!fixed && (
          <button
            type="button"
            class="close"
            aria-label="Close"
            aria-disabled={!canClose}
            onClick={() => canClose && closeDialog()}
          />
        )}
      </div>
      {isTop && <Toasts />}
    </dialog>
  );
}
