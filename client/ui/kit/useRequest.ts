import { useSignal } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import { problemText } from "./problem.ts";

/** Asks the server when shown and whenever `version` changes. Only the newest answer is kept. */
export function useRequest<Answer>(ask: () => Promise<Answer>, version?: unknown) {
  const state = useSignal<{ answer?: Answer; problem?: string }>({});
  const latest = useRef(0);
  async function refresh(): Promise<void> {
    const turn = ++latest.current;
    const result = await ask().then(
      (answer) => ({ answer }),
      (error) => ({ problem: problemText(error) }),
    );
    if (turn === latest.current) state.value = result;
  }
  useEffect(() => void refresh(), [version]);
  return { ...state.value, refresh };
}
