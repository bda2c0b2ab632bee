import { type Signal, useSignal } from "@preact/signals";
import { type GameList, type GameListing, Name } from "../../../shared/protocol/http.ts";
import { Daily } from "../daily/Daily.tsx";
import { KeyReminder, needsKeyReminder } from "../keys/KeyReminder.tsx";
import { gamesOfEveryKey, playableIn } from "../keys/keyring.ts";
import { Button } from "../kit/Button.tsx";
import { menus, openDialog } from "../kit/dialogStack.ts";
import { Form } from "../kit/Form.tsx";
import { TextField } from "../kit/fields.tsx";
import { useRequest } from "../kit/useRequest.ts";
import { Waiting } from "../kit/Waiting.tsx";
import { playTime } from "../kit/wording.ts";
import { api, isNewcomer, playerName, secret } from "../page/player.ts";
import { showGame } from "../page/route.ts";
import { Settings } from "../settings/Settings.tsx";
import { NewGame } from "./NewGame.tsx";
import { Slots } from "./Slots.tsx";

const NO_FREE_SLOT =
  "A new game needs a free slot. Delete a game first: you can bring it back for 30 days.";

export function MainMenu() {
  // Any menu may have changed the games, so they are asked for again as it closes.
  const request = useRequest(gamesOfEveryKey, `${secret.value} ${menus.value.length === 0}`);
  const games = request.answer?.own;
  const name = useSignal(playerName.peek());
  const bestScore = Math.max(0, ...(games ? playableIn(games) : []).map(({ score }) => score));

  function askForNewGame(): void {
    playerName.value = Name.safeParse(name.value).data ?? playerName.value;
    openDialog(
      games?.slots.includes(null) === false ? <Slots notice={NO_FREE_SLOT} /> : <NewGame />,
    );
  }

  return (
    <>
      {request.problem ? <Waiting {...request} /> : <Start games={games} name={name} />}
      <nav class="row fill" aria-label="More">
        <Button look="small" unavailable={!games} onPress={askForNewGame}>
          New game
        </Button>
        <Button look="small" onPress={() => openDialog(<Slots />)}>
          Saves
        </Button>
        <Button look="small" onPress={() => openDialog(<Settings />)}>
          Settings
        </Button>
        <Button look="small" label="Daily Labyrinth" onPress={() => openDialog(<Daily />)}>
          <span>
            Daily<span class="if-roomy"> Labyrinth</span>
          </span>
        </Button>
      </nav>
      {games?.invited.some(({ offered }) => offered) && (
        <p class="warning">A friend offers you their game. Answer under Saves.</p>
      )}
      {needsKeyReminder(bestScore) && <KeyReminder />}
    </>
  );
}

/** One button from the first moment, so that a quick Enter is not lost while the list loads. */
function Start({ games, name }: { games: GameList | undefined; name: Signal<string> }) {
  const active = games && playableIn(games).find(({ id }) => id === games.activeId);
  const asksName = games ? !active : isNewcomer;

  async function play(): Promise<void> {
    // The game on the screen, whichever was played last in another tab.
    if (active) return showGame(active.id);
    if (asksName) playerName.value = Name.parse(name.value);
    if (!games) await gamesOfEveryKey();
    showGame((await api.value.continueGame(playerName.value)).id);
  }

  return (
    <Form ready verb={active ? "Continue" : asksName ? "Play" : "Loading…"} onSubmit={play}>
      {active && <Resume game={active} />}
      {asksName && <TextField label="Your name" text={name} />}
    </Form>
  );
}

function Resume({ game }: { game: GameListing }) {
  return (
    <p class="resume">
      <b>{game.name}</b>
      {game.status === "damaged" ? (
        <span class="problem">This save is damaged</span>
      ) : (
        <span class="quiet">{`${game.levelName} · ${playTime(game.playSeconds)}`}</span>
      )}
    </p>
  );
}
