import { Button } from "./Button.tsx";
import { Dialog } from "./Dialog.tsx";
import { closeDialog, menus, openDialog } from "./dialogStack.ts";
import { useSubmission } from "./useSubmission.tsx";

interface Question {
  title: string;
  text: string;
  /** What else it costs, if anything. */
  warning?: string;
  verb: string;
  proceed(): unknown;
}

/** Asks before something that replaces progress. The safe answer has the focus. */
export function confirm(question: Question): void {
  async function proceed(): Promise<void> {
    await question.proceed();
    menus.value = menus.value.filter((menu) => menu.view !== view);
  }
  const view = <Confirmation {...question} proceed={proceed} />;
  openDialog(view);
}

function Confirmation({ title, text, warning, verb, proceed }: Question) {
  const { busy, submit, status } = useSubmission(proceed);
  return (
    <Dialog title={title} look="narrow">
      <p>{text}</p>
      {warning && <p class="warning">{warning}</p>}
      {status}
      <div class="row ends">
        <Button autofocus unavailable={busy.value} onPress={closeDialog}>
          Cancel
        </Button>
        <button type="button" class="button danger" aria-busy={busy} onClick={submit}>
          {verb}
        </button>
      </div>
    </Dialog>
  );
}
