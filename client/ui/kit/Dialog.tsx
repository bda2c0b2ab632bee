import { useComputed } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import type { Control } from "../../input/controls.ts";
import { closeDialog, shownDialogs, topDialog } from "./dialogStack.ts";
import { Toasts } from "./Toasts.tsx";

interface Props {
  title: string;
  /** Names a look in the style sheets. */
  look?: string;
  /** Stays until the game or one of its own buttons takes it away. */
  fixed?: boolean;
  toggledBy?: Control;
  /** Stays in view above the part that scrolls. */
  heading?: ComponentChildren;
  children: ComponentChildren;
}

export function Dialog({ title, look = "", fixed, toggledBy, heading, children }: Props) {
  const ref = useRef<HTMLDialogElement>(null);
  const titleId = useId();
  const isTop = useComputed(() => topDialog.value?.element === ref.current).value;

  useLayoutEffect(() => {
    const element = ref.current;
    if (!element) return;
    element.showModal();
    shownDialogs.value = [...shownDialogs.peek(), { element, toggledBy, isMenu: !fixed }];
    return () => {
      shownDialogs.value = shownDialogs.peek().filter((shown) => shown.element !== element);
      element.close();
    };
  }, []);

  return (
    <dialog
      ref={ref}
      class={`dialog ${look}`}
      aria-labelledby={titleId}
      data-covered={!isTop}
      // A phone's back gesture can close a dialog without asking.
      onClose={({ currentTarget }) => {
        if (!currentTarget.isConnected) return;
        if (fixed) currentTarget.showModal();
        else closeDialog();
      }}
    >
      <div class="panel">
        <header>
          <h2 id={titleId}>{title}</h2>
          {heading}
        </header>
        <div class="panel-body" data-scrolls>
          {children}
        </div>
        {!fixed && <button type="button" class="close" aria-label="Close" onClick={closeDialog} />}
      </div>
      {isTop && <Toasts />}
    </dialog>
  );
}
