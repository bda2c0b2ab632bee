// Any member can ask for a load. The owner decides, or while they are away most of those playing.
import { z } from "zod";
import { VOTE_STEPS } from "../../../shared/content/party.ts";
import { MAX_COUNT } from "../../../shared/fields.ts";
import { CheckpointId } from "../../../shared/protocol/actions.ts";
import { LIMITS } from "../../../shared/protocol/limits.ts";
import { savedId, savedSecondsAsSteps, secondsOf } from "../savedValues.ts";
import { worldSection } from "../saving/sections.ts";
import type { Ballot, Vote, World } from "../state.ts";
import { accept, refuse, type System, tell } from "../system.ts";

const isOwnerHere = ({ online, ownerId }: World) =>
  online.some(({ id, controls }) => id === ownerId && !controls.silent);

/** Undefined while it is open. Nobody's leaving makes a majority, so neither does a crash. */
function verdictOf({ ballots }: Vote, world: World): boolean | undefined {
  const owners = ballots.find(({ memberId }) => memberId === world.ownerId);
  if (owners) return owners.agrees ?? undefined;
  const count = (answer: boolean) => ballots.filter(({ agrees }) => agrees === answer).length;
  if (2 * count(true) > ballots.length) return true;
  return 2 * count(false) >= ballots.length ? false : undefined;
}

function cast(vote: Vote, ballot: Ballot, world: World): void {
  const others = vote.ballots.filter(({ memberId }) => memberId !== ballot.memberId);
  world.vote = { ...vote, ballots: [...others, ballot] };
  const verdict = verdictOf(world.vote, world);
  if (verdict === undefined) return;
  world.vote = null;
  if (verdict) world.outbox.load = { checkpoint: vote.checkpoint, memberId: vote.memberId };
  else tell(world, null, "info", "The load was turned down.");
}

/** The owner always may, however late they came. While it is theirs to decide, nobody else does. */
export const mayVote = ({ ballots }: Vote, id: string, { ownerId }: World): boolean =>
  id === ownerId ||
  (ballots.every(({ memberId }) => memberId !== ownerId) &&
    ballots.some(({ memberId, agrees }) => memberId === id && agrees === null));

export function closeLapsedVote(world: World): void {
  if (!world.vote || world.playSteps < world.vote.closesAtStep) return;
  world.vote = null;
  tell(world, null, "info", "The load was not agreed to in time.");
}

export const votes = {
  sections: [
    worldSection({
      key: "vote",
      progress: [(world) => world.vote],
      schema: z
        .object({
          memberId: savedId,
          checkpoint: CheckpointId,
          closesAtSeconds: savedSecondsAsSteps(MAX_COUNT),
          ballots: z
            .array(z.object({ memberId: savedId, agrees: z.boolean().nullable() }))
            .max(LIMITS.members),
        })
        .nullable(),
      capture: ({ vote }) =>
        vote && {
          memberId: vote.memberId,
          checkpoint: vote.checkpoint,
          closesAtSeconds: secondsOf(vote.closesAtStep),
          ballots: [...vote.ballots],
        },
      restore(world, saved) {
        if (!saved) return;
        const { closesAtSeconds, ...vote } = saved;
        const closesAtStep = Math.min(closesAtSeconds, world.playSteps + VOTE_STEPS);
        world.vote = { ...vote, closesAtStep };
      },
    }),
  ],

  actions: {
    askForLoad({ id }, { checkpoint }, world) {
      if (world.vote || world.outbox.load) return refuse("A load has been asked for already.");
      const ballots = world.online
        .filter((voter) => voter.id !== world.ownerId || isOwnerHere(world))
        .map((voter) => ({ memberId: voter.id, agrees: null }));
      const closesAtStep = world.playSteps + VOTE_STEPS;
      const vote = { memberId: id, checkpoint, closesAtStep, ballots };
      cast(vote, { memberId: id, agrees: true }, world);
      return accept();
    },

    vote({ id }, { agrees }, world) {
      if (!world.vote) return refuse("No load is being asked for.");
      if (!mayVote(world.vote, id, world)) return refuse("You have no vote to give on this.");
      cast(world.vote, { memberId: id, agrees }, world);
      return accept();
    },
  },

  onExpel({ id }, world) {
    if (world.vote?.ballots.some(({ memberId }) => memberId === id)) world.vote = null;
  },
} satisfies System;
