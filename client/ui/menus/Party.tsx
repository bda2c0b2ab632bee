import { LIMITS } from "../../../shared/protocol/limits.ts";
import { useLive, useSession } from "../game/live.ts";
import { whereaboutsOf } from "../game/whereabouts.ts";
import { Button } from "../kit/Button.tsx";
import { Card } from "../kit/Card.tsx";
import { confirm } from "../kit/confirm.tsx";
import { Dialog } from "../kit/Dialog.tsx";
import { CopyField } from "../kit/fields.tsx";
import { useRequest } from "../kit/useRequest.ts";
import { Waiting } from "../kit/Waiting.tsx";
import { confirmLeaveParty } from "./leaveParty.ts";

export function Party() {
  const { gameId, memberId } = useSession();
  const members = useLive(({ state }) =>
    Array.from(state?.members ?? [], ([id, member]) => {
      const { name, colour, owner, online } = member;
      return { id, name, colour, owner, online, where: whereaboutsOf(member) };
    }),
  );
  const isOwner = members.some(({ id, owner }) => owner && id === memberId);
  return (
    <Dialog title="Party">
      {isOwner ? (
        <Invite />
      ) : (
        <p class="quiet">The owner has the link that invites more friends.</p>
      )}
      <ul class="cards single" aria-label="Members">
        {members.map(({ id, name, colour, owner, online, where }) => (
          <Card key={id} icon="hero" variant={colour} title={name} text={where} faded={!online}>
            {owner && <span class="badge gold">Owner</span>}
            {id === memberId && <span class="badge">You</span>}
            {isOwner && !owner && <OwnerPowers id={id} name={name} />}
          </Card>
        ))}
      </ul>
      {!isOwner && <Button onPress={() => confirmLeaveParty(gameId)}>Leave party</Button>}
    </Dialog>
  );
}

function Invite() {
  const { api, gameId } = useSession();
  const request = useRequest(() => api.game(gameId));
  const invite = request.answer?.invite;
  if (!invite) return <Waiting {...request} />;
  const askToRenew = () =>
    confirm({
      title: "Renew the invite?",
      text: "The old link stops working. Those already in the party stay.",
      verb: "Renew",
      proceed: () => api.renewInvite(gameId).then(request.refresh),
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

function OwnerPowers({ id, name }: { id: string; name: string }) {
  const { api, gameId } = useSession();
  const askToHandOver = () =>
    confirm({
      title: "Hand the game over?",
      text: `${name} becomes the owner and the game moves to one of their slots. You stay in the party.`,
      verb: "Hand over",
      proceed: () => api.handOver(gameId, id),
    });
  const askToRemove = () =>
    confirm({
      title: "Remove from the party?",
      text: `${name} loses their hero, whose belongings drop. Renew the invite too, or they can rejoin with it.`,
      verb: "Remove",
      proceed: () => api.removeMember(gameId, id),
    });
  return (
    <>
      <Button look="small" onPress={askToHandOver}>
        Hand over
      </Button>
      <Button look="small" onPress={askToRemove}>
        Remove
      </Button>
    </>
  );
}
