import { expect, test } from "vitest";
import { Api } from "../../client/net/api.ts";
import { createSecret } from "../../client/net/secret.ts";
import { playAsBot } from "../support/dailyRun.ts";
import { startCluster } from "./support/cluster.ts";

const PATIENTLY = { timeout: 60_000 };

test("runs begun at once on two nodes share a maze, a ranking and their replays", async ({
  onTestFinished,
}) => {
  const cluster = await startCluster(onTestFinished, 2);
  const players = cluster.nodes.map(({ server: { url } }) => new Api(url, createSecret()));
  const runs = await Promise.all(
    players.map(async (player) => {
      const { id } = await player.beginRun({ playerName: "Ann", showsNames: false });
      const { session, crowd } = await playAsBot(player, id);
      onTestFinished(() => crowd.disperse());
      await expect.poll(() => session.state.world.run.started, PATIENTLY).toBe(true);
      await session.act({ type: "endRun" });
      await expect.poll(async () => (await player.standing(id)).status, PATIENTLY).toBe("ranked");
      return { id, seed: session.state.world.labyrinthSeed };
    }),
  );

  expect(runs[1].seed).toBe(runs[0].seed);
  for (const [index, player] of players.entries()) {
    const { day, ranked } = await player.daily();
    expect(ranked.map(({ place }) => place)).toEqual([1, 2]);
    expect(await player.replay(day, runs[1 - index].id)).toMatchObject({ seed: runs[0].seed });
  }
});
