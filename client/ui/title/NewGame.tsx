import { useSignal } from "@preact/signals";
import { DIFFICULTY_RULES } from "../../../shared/content/difficulty.ts";
import { DIFFICULTIES, type Difficulty, MAP_SIZES } from "../../../shared/content/ids.ts";
import { NewGameRequest } from "../../../shared/protocol/http.ts";
import { Dialog } from "../kit/Dialog.tsx";
import { Form } from "../kit/Form.tsx";
import { Slider, TextField, Toggle } from "../kit/fields.tsx";
import { Icon } from "../kit/Icon.tsx";
import { api, playerName } from "../page/player.ts";
import { showGame } from "../page/route.ts";

const EMBLEMS: Record<Difficulty, string> = { EASY: "tortoise", NORMAL: "SWORD", HARD: "skeleton" };

export function NewGame({ slot }: { slot?: number }) {
  const name = useSignal(playerName.peek());
  const gameName = useSignal("");
  const difficulty = useSignal<Difficulty>("NORMAL");
  const seed = useSignal("");
  const mapSize = useSignal<number>(MAP_SIZES.usual);
  const npcsCanBeHurt = useSignal(false);

  async function start(): Promise<void> {
    const request = NewGameRequest.parse({
      playerName: name.value,
      name: gameName.value.trim() || undefined,
      difficulty: difficulty.value,
      slot,
      labyrinthSeed: seed.value.trim() || undefined,
      mapSize: mapSize.value,
      npcsCanBeHurt: npcsCanBeHurt.value,
    });
    playerName.value = request.playerName;
    showGame((await api.value.newGame(request)).id);
  }

  return (
    <Dialog title="New game">
      <Form verb="Begin the climb" onSubmit={start}>
        <fieldset class="choices">
          <legend>Difficulty</legend>
          {DIFFICULTIES.map((choice) => (
            <label key={choice} class="choice">
              <input
                type="radio"
                name="difficulty"
                checked={difficulty.value === choice}
                autofocus={choice === "NORMAL"}
                onChange={() => {
                  difficulty.value = choice;
                }}
              />
              <span class="portrait">
                <Icon name={EMBLEMS[choice]} />
              </span>
              <b>{DIFFICULTY_RULES[choice].name}</b>
              <span class="quiet">{DIFFICULTY_RULES[choice].description}</span>
            </label>
          ))}
        </fieldset>
        <div class="columns">
          <TextField label="Your name" text={name} />
          <TextField label="Name of the game" text={gameName} placeholder="Optional" />
          <TextField label="Labyrinth seed" text={seed} placeholder="Random" />
          <Slider
            label="Labyrinth size"
            value={mapSize}
            range={MAP_SIZES}
            reading={`${mapSize.value} rooms a floor`}
          />
        </div>
        <Toggle
          label="Friendly characters can be hurt"
          checked={npcsCanBeHurt.value}
          onChange={(on) => {
            npcsCanBeHurt.value = on;
          }}
        />
      </Form>
    </Dialog>
  );
}
