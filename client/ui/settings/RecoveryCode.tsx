import { useSignal } from "@preact/signals";
import { Api } from "../../net/api.ts";
import { recoveryCodeOf, secretFrom } from "../../net/secret.ts";
import { Button } from "../kit/Button.tsx";
import { confirm } from "../kit/confirm.tsx";
import { Form } from "../kit/Form.tsx";
import { CopyField, TextField } from "../kit/fields.tsx";
import { Refusal } from "../kit/problem.ts";
import { toast } from "../kit/Toasts.tsx";
import { counted } from "../kit/wording.ts";
import { api, secret } from "../page/player.ts";
import { showTitle } from "../page/route.ts";

async function countGames(player: Api): Promise<number> {
  const { slots, invited, deleted } = await player.games();
  return [...slots, ...invited, ...deleted].filter(Boolean).length;
}

async function adoptCode(code: string): Promise<void> {
  const typed = secretFrom(code);
  if (!typed) throw new Refusal("A recovery code is seven groups of four letters and digits.");
  if (typed === secret.value) throw new Refusal("That is already this browser's code.");
  // A mistyped code is a valid stranger with no games, and must not replace a real one.
  const found = await countGames(new Api(location.origin, typed));
  if (found === 0) throw new Refusal("No games on this server belong to that code.");
  const proceed = () => {
    secret.value = typed;
    showTitle();
    toast("reward", `Welcome back. Found ${counted(found, "game")}.`);
  };
  const own = await countGames(api.value);
  if (own === 0) return proceed();
  confirm({
    title: "Switch to that code?",
    text: `This browser has ${counted(own, "game")} of its own. To get back there you will need its code, so write it down first: ${recoveryCodeOf(secret.value)}`,
    verb: "Switch",
    proceed,
  });
}

export function RecoveryCode() {
  const isShown = useSignal(false);
  const typed = useSignal("");
  return (
    <>
      <p>
        There is no account: this browser is your key. The code opens your games in any other
        browser, so keep it safe and to yourself.
      </p>
      {isShown.value && (
        <CopyField label="Your recovery code" text={recoveryCodeOf(secret.value)} />
      )}
      <Button
        onPress={() => {
          isShown.value = !isShown.value;
        }}
      >
        {isShown.value ? "Hide my code" : "Show my code"}
      </Button>
      <h3 class="rule">Played somewhere else?</h3>
      <Form verb="Use this code" onSubmit={() => adoptCode(typed.value)}>
        <TextField label="Code from the other browser" text={typed} />
      </Form>
    </>
  );
}
