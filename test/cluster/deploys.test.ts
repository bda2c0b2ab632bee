import { expect, onTestFinished, test } from "vitest";
import { ASCENT_FROM_SOURCE } from "../support/serverProcess.ts";
import { Table } from "../support/table.ts";
import { Bots } from "./support/bots.ts";
import { startCluster, until } from "./support/cluster.ts";
import { imbalanceOf, movesIn, restartInTurn, watchPauses } from "./support/deploy.ts";

// The tests share their machine with the nodes, whose load would turn the bots away.
const argsFor = () => ["--max-load", "100"];

test("a rolling restart under 300 bots loses nothing that was shown, and ends even", {
  timeout: 300_000,
}, async () => {
  const cluster = await startCluster(onTestFinished, 3, { argsFor });
  await cluster.logWrites();
  const bots = new Bots();
  onTestFinished(bots.leave);
  await bots.join(cluster, { parties: 75, size: 4, fighting: 12 });
  await bots.makeProgress();
  const seen = watchPauses(bots.sessions);

  expect(await restartInTurn(cluster)).toEqual([0, 0, 0]);
  await until(() => bots.areAllPlaying() && imbalanceOf(cluster, bots.sessions) <= 1.3);

  bots.standStill();
  const findings = await bots.findings(Date.now());
  expect(findings).toMatchObject({ acknowledgedLost: 0, progressLost: 0 });
  expect(findings.progressSeen).toBeGreaterThan(0);
  expect(bots.setbacks).toEqual([]);
  expect(await cluster.clashingWrites()).toEqual([]);
  // Timings depend on the machine: `npm run bench:failover` holds the pause to its limit.
  console.log({ longestPauseMs: seen.longestPauseMs, ...movesIn(seen) });
  expect(movesIn(seen).meanMoves).toBeLessThan(2.5);
});

test("in the middle of an upgrade, an old node gets a newer save to a node that can open it", async () => {
  const cluster = await startCluster(onTestFinished, 1);
  const [old] = cluster.nodes;
  const preload = ["--import", "./test/cluster/support/newerBuild.ts"];
  const newer = await cluster.addNode({ command: ASCENT_FROM_SOURCE.toSpliced(-1, 0, ...preload) });
  const table = await Table.lay({ newPlayer: () => newer.direct(cluster.newPlayer()) }, 1);
  onTestFinished(table.clear);
  const player = old.direct(table.apis[0]);

  expect((await player.games()).slots[0]).toMatchObject({ id: table.id, status: "ok" });
  expect(await player.continueGame("P0")).toMatchObject({ id: table.id });
  await player.restore(table.id, "latest");
  const session = await table.sit(0, player);
  expect(newer.holds(session)).toBe(true);
});
