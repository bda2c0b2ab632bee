import type { GameDetails } from "../../../shared/protocol/http.ts";
import { LIMITS } from "../../../shared/protocol/limits.ts";
import type { Api } from "../../net/api.ts";
import { useLive, useSession } from "../game/live.ts";
import { whereaboutsOf } from "../game/whereabouts.ts";
import { Button } from "../kit/Button.tsx";
import { Card } from "../kit/Card.tsx";
import { confirm } from "../kit/confirm.tsx";
import { Dialog } from "../kit/Dialog.tsx";
import { openDialog } from "../kit/dialogStack.ts";
import { CopyField } from "../kit/fields.tsx";
import { useRequest } from "../kit/useRequest.ts";
import { Waiting } from "../kit/Waiting.tsx";
import { confirmLeaveParty } from "./leaveParty.ts";
import { OwnershipOffer } from "./OwnershipOffer.tsx";

type Member = GameDetails["members"][number];
type Presence = Record<
  string,
  { colour: number; owner: boolean; heir: boolean; online: boolean; where: string }
>;

/** What each part of the dialog works on. */
interface Managing {
  api: Api;
  game: GameDetails;
  refresh(): Promise<void>;
}

/** The party of the game in play, with where each member is. */
export function PartyInPlay() {
  const { api, gameId } = useSession();
  const presence = useLive(({ state }) =>
    Object.fromEntries(
      Array.from(state?.members ?? [], ([id, member]) => {
        const { colour, owner, heir, online } = member;
        return [id, { colour, owner, heir, online, where: whereaboutsOf(member) }];
      }),
    ),
  );
  return <Party api={api} gameId={gameId} presence={presence} />;
}

/** It needs no seat in the game, so the owner can use it from anywhere. */
export function Party(props: { api: Api; gameId: string; presence?: Presence }) {
  const { api, gameId, presence = {} } = props;
  const version = Object.entries(presence).map(([id, { owner, heir, online }]) => [
    id,
    owner,
    heir,
    online,
  ]);
  const request = useRequest(() => api.game(gameId), version.join());
  const { answer: game, refresh } = request;
  return (
    <Dialog title="Party">
      {game ? <Members {...{ api, game, refresh, presence }} /> : <Waiting {...request} />}
    </Dialog>
  );
}

function Members({ presence, ...managing }: Managing & { presence: Presence }) {
  const { api, game } = managing;
  return (
    <>
      {game.offered && <OwnershipOffer {...managing} />}
      <Invite {...managing} />
      <ul class="cards single" aria-label="Members">
        {game.members.map((member) => {
          const { id, name, owner } = member;
          const { colour = member.colour, online, where } = presence[id] ?? {};
          return (
            <Card
              key={id}
              icon="hero"
              variant={colour}
              title={name}
              text={game.waitingIds.includes(id) ? "Waiting for a player" : where}
              faded={online === false}
            >
              {owner && <span class="badge gold">Owner</span>}
              {id === game.memberId && <span class="badge">You</span>}
              {game.owned && !owner && <OwnerPowers {...managing} member={member} />}
            </Card>
          );
        })}
      </ul>
      {!game.owned && <Button onPress={() => confirmLeaveParty(api, game.id)}>Leave party</Button>}
    </>
  );
}

function Invite({ api, game: { id, invite }, refresh }: Managing) {
  if (!invite) return <p class="quiet">The owner has the link that invites more friends.</p>;
  const askToRenew = () =>
    confirm({
      title: "Renew the invite?",
      text: "The old link stops working. Those already in the party stay.",
      verb: "Renew",
      proceed: () => api.renewInvite(id).then(refresh),
    });
  return (
    <>
      <CopyField label="Invite link" text={invite.url} autofocus />
      {invite.localOnly && (
        <p class="warning">
          This link only works on this computer. To let friends in, start the server with{" "}
          <code>--host 0.0.0.0</code> for your home network, or with <code>--public-url</code>{" "}
          behind a proxy.
        </p>
      )}
      <div class="row ends">
        <p class="quiet">{`Anyone with the link can join, and ${LIMITS.playersOnline} can play at once.`}</p>
        <Button look="small" onPress={askToRenew}>
          Renew link
        </Button>
      </div>
    </>
  );
}

function OwnerPowers({ api, game, refresh, member: { id, name } }: Managing & { member: Member }) {
  const askToHandOver = () =>
    confirm({
      title: "Hand the game over?",
      text: `${name} is asked to become the owner. If they agree, the game moves to one of their slots, and you stay in the party.`,
      verb: "Offer it",
      proceed: () => api.handOver(game.id, id).then(refresh),
    });
  const askToRemove = () =>
    confirm({
      title: "Remove from the party?",
      text: `${name} loses their hero, whose belongings drop. The invite link is renewed, so that they cannot come back with the old one.`,
      verb: "Remove",
      proceed: () => api.removeMember(game.id, id).then(refresh),
    });
  return (
    <>
      {game.invite && game.waitingIds.includes(id) ? (
        <Button
          look="small"
          onPress={() =>
            openDialog(
              <GiveHero name={name} link={`${game.invite?.url}&hero=${encodeURIComponent(id)}`} />,
            )
          }
        >
          Give to a friend
        </Button>
      ) : game.heirId === id ? (
        <Button look="small" onPress={() => api.cancelOffer(game.id).then(refresh)}>
          Withdraw the offer
        </Button>
      ) : (
        !game.isDailyRun && (
          <Button look="small" onPress={askToHandOver}>
            Hand over
          </Button>
        )
      )}
      <Button look="small" onPress={askToRemove}>
        Remove
      </Button>
    </>
  );
}

function GiveHero({ name, link }: { name: string; link: string }) {
  return (
    <Dialog title="Give a hero" look="narrow">
      <p>{`Whoever opens this link plays as ${name}, with all that hero's belongings. It works for a friend who is in the party already, too.`}</p>
      <CopyField label="Link to the hero" text={link} autofocus />
    </Dialog>
  );
}
