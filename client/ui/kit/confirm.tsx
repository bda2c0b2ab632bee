import { Button } from "./Button.tsx";
import { Dialog } from "./Dialog.tsx";
import { closeDialog, menus, openDialog } from "./dialogStack.ts";

interface Question {
  title: string;
  text: string;
  verb: string;
  proceed(): unknown;
}

/** Asks before something that replaces progress. The safe answer has the focus. */
export function confirm({ title, text, verb, proceed }: Question): void {
  const view = (
    <Dialog title={title} look="narrow">
      <p>{text}</p>
      <div class="row ends">
        <Button autofocus onPress={closeDialog}>
          Cancel
        </Button>
        <Button
          look="danger"
          onPress={async () => {
            await proceed();
            menus.value = menus.value.filter((menu) => menu.view !== view);
          }}
        >
          {verb}
        </Button>
      </div>
    </Dialog>
  );
  openDialog(view);
}
