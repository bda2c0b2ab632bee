import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { toast } from "./Toasts.tsx";
import { useTask } from "./useTask.ts";

interface Props {
  /** May be async. A refusal that it throws is shown to the player. */
  onPress(): unknown;
  look?: string;
  label?: string;
  /** Looks and reads as unavailable, but keeps the focus, which a disabled button would lose. */
  unavailable?: boolean;
  pressed?: boolean;
  autofocus?: boolean;
  children: ComponentChildren;
}

export function Button({
  onPress,
  look = "",
  label,
  unavailable,
  pressed,
  autofocus,
  children,
}: Props) {
  const { busy, run } = useTask((text) => toast("refused", text));
  const ref = useRef<HTMLButtonElement>(null);
  // The attribute alone does nothing for a button that arrives after its dialog opened.
  useLayoutEffect(() => {
    if (autofocus) ref.current?.focus();
  }, [autofocus]);
  return (
    <button
      ref={ref}
      type="button"
      class={`button ${look}`}
      aria-label={label}
      aria-busy={busy}
      aria-disabled={unavailable}
      aria-pressed={pressed}
      autofocus={autofocus}
      onClick={() => unavailable || run(onPress)}
    >
      {children}
    </button>
  );
}
