import { useSignal } from "@preact/signals";
import { adoptKey, gamesOfCode } from "../keys/adoptKey.ts";
import { KeyCopies } from "../keys/KeyCopies.tsx";
import { Button } from "../kit/Button.tsx";
import { FileButton } from "../kit/FileButton.tsx";
import { Form } from "../kit/Form.tsx";
import { TextField } from "../kit/fields.tsx";

/** A key's file is a few lines, so more than this is some other file. */
const KEY_FILE_BYTES = 4096;

const adoptCode = async (text: string) => adoptKey(await gamesOfCode(text));

export function RecoveryCode() {
  const isShown = useSignal(false);
  const typed = useSignal("");
  return (
    <>
      <p>
        There is no account: this browser holds your key. The code opens your games in any other
        browser, so keep it safe and to yourself.
      </p>
      <Button
        onPress={() => {
          isShown.value = !isShown.value;
        }}
      >
        {isShown.value ? "Hide my code" : "Show my code"}
      </Button>
      {isShown.value && <KeyCopies />}
      <h3 class="rule">Played somewhere else?</h3>
      <div class="row ends">
        <p class="quiet">The games that this browser has now are kept too.</p>
        <FileButton
          refusalTitle="That file is not a key"
          onPick={async (file) => adoptCode(await file.slice(0, KEY_FILE_BYTES).text())}
        >
          Open a key file
        </FileButton>
      </div>
      <Form verb="Use this code" onSubmit={() => adoptCode(typed.value)}>
        <TextField label="Code from the other browser" text={typed} />
      </Form>
    </>
  );
}
