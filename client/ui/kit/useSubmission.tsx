import { useSignal } from "@preact/signals";
import { holdingDialog } from "./dialogStack.ts";
import { useTask } from "./useTask.ts";

/** Sends what a dialog asks for. `status` says that the answer is late, or why it was no. */
export function useSubmission(request: () => unknown) {
  const problem = useSignal("");
  const { busy, run } = useTask((text) => {
    problem.value = text;
  });
  function submit(): void {
    problem.value = "";
    void run(() => holdingDialog(request));
  }
  const status = (
    <>
      <p class="problem" role="alert">
        {problem.value}
      </p>
      {busy.value && <p class="quiet late">Waiting for the server…</p>}
    </>
  );
  return { busy, submit, status };
}
