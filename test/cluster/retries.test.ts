import { expect, test } from "vitest";
import { keyed } from "../support/keyedRequest.ts";
import { play } from "../support/serverRequests.ts";
import { startCluster } from "./support/cluster.ts";

test("a request that reaches two nodes at once acts once", async ({ onTestFinished }) => {
  const cluster = await startCluster(onTestFinished, 2);
  const player = cluster.newPlayer();
  async function onBothNodes(...request) {
    const send = keyed(player, ...request);
    const [one, other] = await Promise.all(
      cluster.nodes.map(({ server: { url } }) => send({ url })),
    );
    expect([one.status, other.status], JSON.stringify([one, other])).toEqual([200, 200]);
    expect(other.json.id).toBe(one.json.id);
    expect(other.json.invite).toEqual(one.json.invite);
    return one.json;
  }

  const { id } = await onBothNodes("POST", "games", { playerName: "Ann" });
  await onBothNodes("POST", `games/${id}/restart`);
  const session = await play(player, id);
  await onBothNodes("POST", `games/${id}/restart`);
  await onBothNodes("POST", `games/${id}/invite`);
  await session.leave();

  expect((await player.games()).slots.filter(Boolean)).toHaveLength(1);
  const undone = (await player.history(id)).flatMap(({ undoes }) => undoes ?? []);
  expect(undone).toEqual(["restart", "restart"]);
});
