import { Button } from "../kit/Button.tsx";
import { Dialog } from "../kit/Dialog.tsx";
import { closeDialog, openDialog } from "../kit/dialogStack.ts";
import { secret } from "../page/player.ts";
import { KeyCopies } from "./KeyCopies.tsx";
import { keysOffered, noteKeyOffered } from "./keyring.ts";

/** A first shrine is worth this much, and so are a few fights. */
const REAL_PROGRESS_SCORE = 100;

/** Whether a player with this score has something to lose, and has not been asked yet. */
export const needsKeyReminder = (score: number): boolean =>
  score >= REAL_PROGRESS_SCORE && !keysOffered.value.includes(secret.value);

/** Stays until it is answered, either way, and then never comes back. */
export function KeyReminder() {
  return (
    <section class="warning row ends" aria-label="Keep your key">
      <p>Only this browser has the key to your games.</p>
      <div class="row">
        <Button look="small" onPress={() => openDialog(<KeepKey />)}>
          Keep a copy
        </Button>
        <Button look="small" onPress={() => noteKeyOffered()}>
          No thanks
        </Button>
      </div>
    </section>
  );
}

function KeepKey() {
  return (
    <Dialog title="Keep your key">
      <p>
        A browser can forget its data. Any one of these brings your games back, so keep one, and
        keep it to yourself.
      </p>
      <KeyCopies />
      <Button onPress={closeDialog}>Done</Button>
    </Dialog>
  );
}
