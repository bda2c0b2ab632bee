import { afterEach, beforeEach, expect, test } from "vitest";
import { Bots } from "./support/bots.ts";
import { Cluster, until } from "./support/cluster.ts";
import { PASSWORD } from "./support/services.ts";

let cluster: Cluster;
let bots: Bots;

beforeEach(async () => {
  cluster = new Cluster();
  bots = new Bots();
  await cluster.start(3);
  await cluster.logWrites();
  await bots.join(cluster, { parties: 6, size: 2 });
  await bots.makeProgress();
});

afterEach(async () => {
  try {
    expect(await cluster.clashingWrites()).toEqual([]);
    for (const { server } of cluster.nodes) {
      expect(server.output).not.toContain(PASSWORD);
      expect(server.output).not.toMatch(/unhandled|uncaught/i);
    }
  } finally {
    await bots.leave();
    await cluster.close();
  }
});

function playersOn(node) {
  const players = bots.sessions.filter(node.holds);
  expect(players.length).toBeGreaterThan(0);
  return players;
}

const allMovedFrom = (node, players) =>
  until(() => players.every((player) => player.status === "playing" && !node.holds(player)));

const allShow = (mark) => until(() => bots.sessions.every(({ state }) => state.saveMark === mark));

async function expectSavesKept(failedAtMs) {
  const findings = await bots.findings(failedAtMs);
  expect(findings.acknowledgedSaves).toBeGreaterThan(0);
  expect(findings.acknowledgedLost).toBe(0);
  return findings;
}

test("when a node is killed its players play on elsewhere, with every acknowledged save", async () => {
  const [node] = cluster.nodes;
  const players = playersOn(node);

  bots.standStill();
  const killedAtMs = Date.now();
  await node.server.kill("SIGKILL");
  await allMovedFrom(node, players);
  await bots.allPlaying();

  await expectSavesKept(killedAtMs);
  await bots.makeProgress();
});

test("a node frozen past its lease wakes to find its games gone, and closes their rooms", async () => {
  const [node] = cluster.nodes;
  const players = playersOn(node);

  bots.standStill();
  const frozenAtMs = Date.now();
  node.freeze();
  await allMovedFrom(node, players);
  await bots.allPlaying();
  await expectSavesKept(frozenAtMs);
  await bots.makeProgress();

  node.thaw();
  await until(async () => (await node.metric("ascent_rooms")) === 0);
  expect(node.server.output).toContain("ownership-lost");
  await until(node.isHealthy);
  await expectSavesKept(frozenAtMs);
});

test("games play and save through a restart of Redis, and friends can join meanwhile", async () => {
  const [session] = bots.sessions;
  const holder = cluster.nodeOf(session);
  const friend = cluster.othersThan(holder)[0].direct(session.api);

  await cluster.redis.crash();
  await bots.makeProgress();
  expect(await friend.seat(session.gameId)).toMatchObject({ roomId: session.room.roomId });

  await cluster.redis.start();
  await expectSavesKept(Date.now());
  expect(bots.sessions.filter(({ rejoins }) => rejoins > 0)).toEqual([]);
});

test("players are told while PostgreSQL is down, play on, and are saved once it is back", async () => {
  await cluster.postgres.crash();
  await allShow("failed");
  for (const session of bots.sessions) expect((await session.save()).ok).toBe(false);
  for (const node of cluster.nodes) expect(await node.isHealthy()).toBe(false);
  await bots.makeProgress();
  bots.standStill();

  await cluster.postgres.start();
  for (const node of cluster.nodes) await until(node.isHealthy);
  await until(() => bots.sessions.every(({ state }) => state.saveMark !== "failed"));
  expect(bots.sessions.filter(({ rejoins }) => rejoins > 0)).toEqual([]);

  // What was won during the outage must now be in the database, and not only in memory.
  const [survivor, ...others] = cluster.nodes;
  await Promise.all(others.map(({ server }) => server.kill("SIGKILL")));
  await until(() => bots.sessions.every(survivor.holds));
  expect((await bots.findings(Date.now())).progressLost).toBe(0);
});
