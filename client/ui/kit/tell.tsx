import { Button } from "./Button.tsx";
import { Dialog } from "./Dialog.tsx";
import { closeDialog, openDialog } from "./dialogStack.ts";

/** For news that must not be missed, as a toast can be. */
export function tell(title: string, text: string, notes: readonly string[] = []): void {
  openDialog(
    <Dialog title={title} look="narrow" unbidden>
      <p>{text}</p>
      {notes.length > 0 && (
        <ul class="notes">
          {notes.map((note) => (
            <li key={note}>{note}</li>
          ))}
        </ul>
      )}
      <Button look="primary" autofocus={notes.length === 0} onPress={closeDialog}>
        OK
      </Button>
    </Dialog>,
  );
}
