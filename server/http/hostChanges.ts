import { z } from "zod";
import { Day } from "../../shared/protocol/daily.ts";
import { LIMITS } from "../../shared/protocol/limits.ts";
import type { Access } from "../access/access.ts";
import { requireGame } from "../access/catalog.ts";
import type { Games } from "../access/games.ts";
import { issueClaimLinks } from "../access/links.ts";
import { checkpointChoiceOf } from "../access/playerActions.ts";
import { parseRequest } from "../access/refusal.ts";
import { requireAllowedIn } from "../access/rights.ts";
import { newRoster } from "../access/roster.ts";
import { Rankings } from "../daily/rankings.ts";
import { importUnclaimed } from "../import/transfer.ts";

export interface HostContext extends Access {
  /** The origin that links start with. */
  linkOrigin: string;
}

const change =
  <Input, Result>(
    schema: z.ZodType<Input>,
    run: (context: HostContext, input: Input) => Promise<Result>,
  ) =>
  (context: HostContext, input: unknown) =>
    run(context, parseRequest(schema, input));

const Target = z.object({ id: z.string() });

/**
 * What the host can change from the command line. Input and result are JSON, because each runs
 * in whichever process holds the saves: the command's own, or the live server.
 */
export const HOST_CHANGES = {
  restore: change(Target.extend({ checkpoint: z.string() }), async ({ games }, input) => {
    const { id, checkpoint } = input;
    requireAllowedIn((await requireGame(games, id)).roster, "restore");
    const { undo, notes } = await games.restore(id, checkpointChoiceOf(checkpoint));
    return { id, restored: checkpoint, undo: String(undo), notes };
  }),

  delete: change(Target, async ({ games }, { id }) => {
    await requireGame(games, id);
    await games.rooms.delete(id);
    return { id, deleted: true };
  }),

  /** Needs no free slot: the owner gets an extra one until they delete a game. */
  undelete: change(Target, async ({ players }, { id }) => {
    await players.undelete(id);
    return { id, deleted: false };
  }),

  /** Gives the ids that it deleted. A game that has been opened since it was chosen stays. */
  prune: change(
    z.object({ games: z.array(Target.extend({ savedAt: z.number() })) }),
    async ({ games }, input) => {
      const deleted: string[] = [];
      for (const { id, savedAt } of input.games) {
        const info = (await games.find(id))?.info;
        if (info?.newest?.savedAt !== savedAt || info.deletedAt !== undefined) continue;
        if ((await games.saves.store.holderOf(id)) !== undefined) continue;
        await games.rooms.delete(id);
        deleted.push(id);
      }
      return deleted;
    },
  ),

  unrank: change(Target.extend({ day: Day }), async ({ games }, { day, id }) => {
    await new Rankings(games.saves).remove(day, id);
    return { day, id, removed: true };
  }),

  tidyLists: change(z.object({ players: z.array(z.string()) }), async ({ players }, input) => {
    for (const player of input.players) await players.forgetPurged(player);
    return {};
  }),

  import: change(z.object({ base64: z.string() }), (context, { base64 }) =>
    importUnclaimed(context, Buffer.from(base64, "base64"), context.linkOrigin),
  ),

  link: change(Target, async ({ games, linkOrigin }, { id }) => {
    if (!(await requireGame(games, id)).roster) await rebuildRoster(games, id);
    return issueClaimLinks(games, id, linkOrigin);
  }),
};

export type HostChangeName = keyof typeof HOST_CHANGES;
export type HostResult<Name extends HostChangeName> = Awaited<
  ReturnType<(typeof HOST_CHANGES)[Name]>
>;

/** Every character in the save becomes an unclaimed member, and the first of them the owner. */
async function rebuildRoster(games: Games, id: string): Promise<void> {
  const { document } = await games.saves.read(id);
  const [owner = { name: "Player 1" }, ...others] = Object.keys(document.characters)
    .slice(0, LIMITS.members)
    .map((memberId, index) => ({ id: memberId, name: `Player ${index + 1}` }));
  const party = { name: "Repaired game", npcsCanBeHurt: false };
  await games.replaceRoster(id, newRoster({ ...party, members: [owner, ...others] }));
}
