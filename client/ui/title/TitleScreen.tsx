import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { Name } from "../../../shared/protocol/http.ts";
import { ApiError } from "../../net/api.ts";
import { loadScene } from "../game/World.tsx";
import { Button } from "../kit/Button.tsx";
import { menus, openDialog } from "../kit/dialogStack.ts";
import { Form } from "../kit/Form.tsx";
import { TextField } from "../kit/fields.tsx";
import { Icon } from "../kit/Icon.tsx";
import { Menus } from "../kit/Menus.tsx";
import { tell } from "../kit/tell.tsx";
import { useRequest } from "../kit/useRequest.ts";
import { playTime } from "../kit/wording.ts";
import { api, playerName } from "../page/player.ts";
import { forgetLink, type Link, pendingLink, showGame } from "../page/route.ts";
import { Settings } from "../settings/Settings.tsx";
import { Backdrop } from "./Backdrop.tsx";
import { NewGame } from "./NewGame.tsx";
import { Slots } from "./Slots.tsx";

const LINK_WORDS = {
  invite: {
    lead: "A friend has invited you to their climb.",
    verb: "Join the party",
    invalid: "This invite is no longer valid",
    advice: "It was replaced by a newer one, or the game was deleted. Ask for a new link.",
  },
  claim: {
    lead: "A saved hero is waiting for you.",
    verb: "Claim the game",
    invalid: "This link is no longer valid",
    advice: "A claim link works only once. Ask the host for a new one.",
  },
};

export function TitleScreen() {
  const link = pendingLink.value;
  const name = useSignal(playerName.peek());
  // Any menu may have changed the games, so they are asked for again as it closes.
  const games = useRequest(() => api.value.games(), menus.value.length === 0).answer;
  const active =
    games && [...games.slots, ...games.invited].find((game) => game?.id === games.activeId);

  // Fetched while the player reads, so that Play has nothing to wait for. The game retries it.
  useEffect(() => void loadScene().catch(() => {}), []);

  const keepName = () => {
    playerName.value = Name.parse(name.value);
  };
  async function play(): Promise<void> {
    keepName();
    if (link) await followLink(link);
    else showGame((await api.value.continueGame(playerName.value)).id);
  }

  return (
    <main class="title">
      <Backdrop />
      <div class="title-column">
        <h1>
          <Icon name="logo" label="Ascent" />
        </h1>
        <p class="tagline">
          {link ? LINK_WORDS[link.kind].lead : "Climb out of the Underworld. Bring friends."}
        </p>
        <div class="panel title-menu">
          <Form
            ready
            verb={link ? LINK_WORDS[link.kind].verb : active ? "Continue" : "Play"}
            onSubmit={play}
          >
            {active && !link ? (
              <p class="resume">
                <b>{active.name}</b>
                <span class="quiet">{`${active.levelName} · ${playTime(active.playSeconds)}`}</span>
              </p>
            ) : (
              <TextField label="Your name" text={name} />
            )}
          </Form>
          <nav class="row fill" aria-label="More">
            {link ? (
              <Button look="small" onPress={forgetLink}>
                Not now
              </Button>
            ) : (
              <>
                <Button look="small" onPress={() => openDialog(<NewGame name={name} />)}>
                  New game
                </Button>
                <Button look="small" onPress={() => openDialog(<Slots name={name} />)}>
                  Saves
                </Button>
              </>
            )}
            <Button look="small" onPress={() => openDialog(<Settings />)}>
              Settings
            </Button>
          </nav>
        </div>
      </div>
      <Menus />
    </main>
  );
}

async function followLink({ kind, code }: Link): Promise<void> {
  const accept = kind === "invite" ? api.value.acceptInvite : api.value.claim;
  try {
    const { id } = await accept(code, playerName.value);
    forgetLink();
    showGame(id);
  } catch (error) {
    // After any other trouble the link is kept, since it may work in a moment.
    if (!(error instanceof ApiError) || error.code !== "invalid_link") throw error;
    forgetLink();
    tell(LINK_WORDS[kind].invalid, LINK_WORDS[kind].advice);
  }
}
