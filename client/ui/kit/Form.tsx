import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { useSubmission } from "./useSubmission.tsx";

interface Props {
  /** A refusal that it throws is shown above the button. */
  onSubmit(): unknown;
  verb: string;
  /** Starts the focus on the button, so that Enter accepts what is filled in. */
  ready?: boolean;
  children: ComponentChildren;
}

export function Form({ onSubmit, verb, ready, children }: Props) {
  const { busy, submit, status } = useSubmission(onSubmit);
  const button = useRef<HTMLButtonElement>(null);
  useLayoutEffect(() => {
    if (ready) button.current?.focus();
  }, [ready]);
  return (
    <form
      class="stack"
      onSubmit={(event) => {
        event.preventDefault();
        submit();
      }}
    >
      {children}
      <div class="stack onward">
        {status}
        <button
          ref={button}
          type="submit"
          class="button primary"
          aria-busy={busy}
          autofocus={ready}
        >
          {verb}
        </button>
      </div>
    </form>
  );
}
