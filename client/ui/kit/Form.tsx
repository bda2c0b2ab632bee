import { useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { useTask } from "./useTask.ts";

interface Props {
  /** A refusal that it throws is shown above the button. */
  onSubmit(): unknown;
  verb: string;
  /** Starts the focus on the button, so that Enter accepts what is filled in. */
  ready?: boolean;
  children: ComponentChildren;
}

export function Form({ onSubmit, verb, ready, children }: Props) {
  const problem = useSignal("");
  const { busy, run } = useTask((text) => {
    problem.value = text;
  });
  const button = useRef<HTMLButtonElement>(null);
  useLayoutEffect(() => {
    if (ready) button.current?.focus();
  }, [ready]);
  return (
    <form
      class="stack"
      onSubmit={(event) => {
        event.preventDefault();
        problem.value = "";
        void run(onSubmit);
      }}
    >
      {children}
      <div class="stack onward">
        <p class="problem" role="alert">
          {problem.value}
        </p>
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
