import { useSignal } from "@preact/signals";
import { playSound } from "../../audio/index.ts";
import { problemText } from "./problem.ts";

/** Runs one request at a time: a press while the answer is on its way does nothing. */
export function useTask(onProblem: (text: string) => void) {
  const busy = useSignal(false);
  async function run(task: () => unknown): Promise<void> {
    if (busy.value) return;
    busy.value = true;
    playSound("select");
    try {
      await task();
    } catch (error) {
      playSound("refused");
      onProblem(problemText(error));
    } finally {
      busy.value = false;
    }
  }
  return { busy, run };
}
