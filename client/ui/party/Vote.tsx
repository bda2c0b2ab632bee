import { act } from "../game/act.ts";
import { useLive, useSession } from "../game/live.ts";
import { describe } from "../history/timeline.ts";
import { Button } from "../kit/Button.tsx";
import { closeAllDialogs } from "../kit/dialogStack.ts";
import { useRequest } from "../kit/useRequest.ts";

/** A request for a load, while there is one. `hint` says how to answer it without a pointer. */
export function Vote({ hint }: { hint?: string }) {
  const checkpoint = useLive(({ state }) => state?.world.vote.checkpoint);
  return checkpoint ? <Question key={checkpoint} checkpoint={checkpoint} hint={hint} /> : null;
}

function Question({ checkpoint, hint }: { checkpoint: string; hint?: string }) {
  const session = useSession();
  const { asker, mayVote, tally } = useLive(({ state, memberId = "" }) => {
    const vote = state?.world.vote;
    return {
      asker:
        vote?.memberId === memberId
          ? "You ask"
          : `${state?.members.get(vote?.memberId ?? "")?.name} asks`,
      mayVote: vote?.awaited.includes(memberId),
      tally: vote?.ownerDecides
        ? "The owner decides."
        : `${vote?.agreed} of the ${vote?.needed} needed agree.`,
    };
  });
  const { answer: history } = useRequest(() => session.api.history(session.gameId));
  const entry = history?.find(({ id }) => id === checkpoint);
  const answer = (agrees: boolean) => act(session, { type: "vote", agrees }).then(closeAllDialogs);
  return (
    <section class="party-note" role="alert" aria-label="Request for a load">
      <b>{`${asker} to take everyone back to ${entry ? describe(entry) : "a checkpoint"}.`}</b>
      <p class="quiet">{`${tally} ${(mayVote && hint) || ""}`}</p>
      {mayVote && (
        <div class="row">
          <Button look="small" onPress={() => answer(true)}>
            Agree
          </Button>
          <Button look="small" onPress={() => answer(false)}>
            Refuse
          </Button>
        </div>
      )}
    </section>
  );
}
