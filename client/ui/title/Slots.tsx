import type { GameList, GameListing } from "../../../shared/protocol/http.ts";
import { History } from "../history/History.tsx";
import { gamesOfEveryKey, type KeyedGames, playableIn, switchToKey } from "../keys/keyring.ts";
import { Button } from "../kit/Button.tsx";
import { confirm } from "../kit/confirm.tsx";
import { Dialog } from "../kit/Dialog.tsx";
import { menus, openDialog } from "../kit/dialogStack.ts";
import { FileButton } from "../kit/FileButton.tsx";
import { useRequest } from "../kit/useRequest.ts";
import { Waiting } from "../kit/Waiting.tsx";
import { timeAgo } from "../kit/wording.ts";
import { confirmLeaveParty } from "../menus/leaveParty.ts";
import { OwnershipOffer } from "../menus/OwnershipOffer.tsx";
import { Party } from "../menus/Party.tsx";
import { api } from "../page/player.ts";
import { showGame } from "../page/route.ts";
import { NewGame } from "./NewGame.tsx";
import { SlotCard } from "./SlotCard.tsx";
import { exportGame, importGame } from "./saveFiles.ts";

export function Slots({ notice }: { notice?: string }) {
  // Every change is made in a menu above this one, so the list is fetched again as that closes.
  const request = useRequest(gamesOfEveryKey, menus.value.length);
  const games = request.answer?.own;
  return (
    <Dialog title="Saves" look="wide">
      {games ? (
        <>
          {notice && !games.slots.includes(null) && <p class="warning">{notice}</p>}
          <ol class="cards" aria-label="Your slots">
            {games.slots.map((game, slot) =>
              game ? (
                <OwnGame key={game.id} game={game} active={game.id === games.activeId} />
              ) : (
                <li key={slot} class="slot-card empty">
                  <p class="quiet">{`Slot ${slot + 1} is empty`}</p>
                  <Button look="small" onPress={() => openDialog(<NewGame slot={slot} />)}>
                    New game
                  </Button>
                </li>
              ),
            )}
          </ol>
          <Invited games={games} refresh={request.refresh} />
          {request.answer?.others.map((other) => (
            <OtherKey key={other.key} other={other} refresh={request.refresh} />
          ))}
          <Deleted games={games.deleted} refresh={request.refresh} />
          <Import />
        </>
      ) : (
        <Waiting {...request} />
      )}
    </Dialog>
  );
}

function Play({ game, active }: { game: GameListing; active: boolean }) {
  if (game.status === "damaged") return null;
  return (
    <Button look="small primary" autofocus={active} onPress={() => showGame(game.id)}>
      Play
    </Button>
  );
}

function OwnGame({ game, active }: { game: GameListing; active: boolean }) {
  const askToDelete = () =>
    confirm({
      title: "Delete this game?",
      text: `“${game.name}” closes for its whole party. You can bring it back for 30 days.`,
      verb: "Delete",
      proceed: () => api.value.deleteGame(game.id),
    });
  return (
    <SlotCard game={game} active={active}>
      <Play game={game} active={active} />
      {game.status !== "damaged" && (
        <>
          <Button
            look="small"
            onPress={() => openDialog(<History api={api.value} gameId={game.id} />)}
          >
            Load
          </Button>
          <Button
            look="small"
            onPress={() => openDialog(<Party api={api.value} gameId={game.id} />)}
          >
            Party
          </Button>
          <Button look="small" onPress={() => exportGame(game)}>
            Export
          </Button>
        </>
      )}
      <Button look="small" onPress={askToDelete}>
        Delete
      </Button>
    </SlotCard>
  );
}

function Invited({ games, refresh }: { games: GameList; refresh(): Promise<void> }) {
  const { invited, activeId } = games;
  if (invited.length === 0) return null;
  return (
    <section>
      <h3 class="rule">Games you were invited to</h3>
      <ul class="cards">
        {invited.map((game) => (
          <SlotCard key={game.id} game={game} active={game.id === activeId}>
            {game.offered && <OwnershipOffer api={api.value} game={game} refresh={refresh} />}
            <Play game={game} active={game.id === activeId} />
            <Button look="small" onPress={() => confirmLeaveParty(api.value, game.id)}>
              Leave party
            </Button>
          </SlotCard>
        ))}
      </ul>
    </section>
  );
}

function OtherKey({ other, refresh }: { other: KeyedGames; refresh(): Promise<void> }) {
  return (
    <section class="stack">
      <h3 class="rule">Under another key in this browser</h3>
      <ul class="cards">
        {playableIn(other.games).map((game) => (
          <SlotCard key={game.id} game={game}>
            <Button
              look="small primary"
              onPress={() => switchToKey(other).then(() => showGame(game.id))}
            >
              Play
            </Button>
          </SlotCard>
        ))}
      </ul>
      <div class="row ends">
        <p class="quiet">Each key has its own slots and recovery code.</p>
        <Button look="small" onPress={() => switchToKey(other).then(refresh)}>
          Switch to this key
        </Button>
      </div>
    </section>
  );
}

function Deleted({ games, refresh }: { games: GameList["deleted"]; refresh(): Promise<void> }) {
  if (games.length === 0) return null;
  return (
    <section>
      <h3 class="rule">Recently deleted</h3>
      <ul class="lines">
        {games.map(({ id, name, status, levelName, deletedAt }) => (
          <li key={id}>
            <div>
              <b>{name}</b>
              <p class="quiet">{`${status === "damaged" ? "Damaged" : levelName} · deleted ${timeAgo(deletedAt)}`}</p>
            </div>
            <Button look="small" onPress={() => api.value.undelete(id).then(refresh)}>
              Undo delete
            </Button>
          </li>
        ))}
      </ul>
    </section>
  );
}

function Import() {
  return (
    <div class="row ends">
      <p class="quiet">Have an exported game, or a save from Ascent of the Mortal?</p>
      <FileButton refusalTitle="The file was not imported" onPick={importGame}>
        Import a file
      </FileButton>
    </div>
  );
}
