import { useSignal } from "@preact/signals";
import { type GameDetails, SettingsRequest } from "../../../shared/protocol/http.ts";
import { useSession } from "../game/live.ts";
import { Dialog } from "../kit/Dialog.tsx";
import { closeDialog } from "../kit/dialogStack.ts";
import { Form } from "../kit/Form.tsx";
import { TextField, Toggle } from "../kit/fields.tsx";
import { useRequest } from "../kit/useRequest.ts";
import { Waiting } from "../kit/Waiting.tsx";

export function GameSettings() {
  const { api, gameId } = useSession();
  const request = useRequest(() => api.game(gameId));
  return (
    <Dialog title="Game settings" look="narrow">
      {request.answer ? <Fields game={request.answer} /> : <Waiting {...request} />}
    </Dialog>
  );
}

function Fields({ game }: { game: GameDetails }) {
  const { api } = useSession();
  const name = useSignal(game.name);
  const npcsCanBeHurt = useSignal(game.npcsCanBeHurt);
  async function apply(): Promise<void> {
    // A name that the server made up may be longer than one that can be typed.
    const newName = name.value === game.name ? undefined : name.value;
    const changes = SettingsRequest.parse({ name: newName, npcsCanBeHurt: npcsCanBeHurt.value });
    await api.changeSettings(game.id, changes);
    closeDialog();
  }
  return (
    <Form ready verb="Apply" onSubmit={apply}>
      <TextField label="Name of the game" text={name} />
      <Toggle
        label="Friendly characters can be hurt"
        checked={npcsCanBeHurt.value}
        onChange={(on) => {
          npcsCanBeHurt.value = on;
        }}
      />
    </Form>
  );
}
