import { useSignal } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import { ApiError } from "../../net/api.ts";
import { problemText } from "./problem.ts";

const RETRY_MS = 2000;

export interface Asked<Answer> {
  answer?: Answer;
  problem?: string;
  /** The problem is one that passes, so the request is being made again. */
  isRetrying?: boolean;
}

/**
 * Asks the server when shown, when `version` changes, when the player comes back to the tab, and
 * again while the server is away. Only the newest answer is kept.
 */
export function useRequest<Answer>(ask: () => Promise<Answer>, version?: unknown) {
  const state = useSignal<Asked<Answer>>({});
  const latest = useRef(0);
  async function refresh(): Promise<void> {
    const turn = ++latest.current;
    const result: Asked<Answer> = await ask().then(
      (answer) => ({ answer }),
      (error) => ({
        problem: problemText(error),
        isRetrying: error instanceof ApiError && error.isPassing,
      }),
    );
    if (turn !== latest.current) return;
    state.value = result;
    if (result.isRetrying) setTimeout(() => turn === latest.current && refresh(), RETRY_MS);
  }
  useEffect(() => {
    void refresh();
    addEventListener("focus", refresh);
    return () => {
      latest.current++;
      removeEventListener("focus", refresh);
    };
  }, [version]);
  return { ...state.value, refresh };
}
