import { expect, onTestFinished, test } from "vitest";
import { freePort } from "../support/freePort.ts";
import { Table } from "../support/table.ts";
import { startCluster, until } from "./support/cluster.ts";
import { Link } from "./support/link.ts";

async function layTable(cluster, players = 2) {
  const table = await Table.lay(cluster, players);
  onTestFinished(table.clear);
  return table;
}

/** The owner plays on the first node, and a friend who knows only the second joins. */
async function meetAcrossNodes(cluster) {
  const table = await layTable(cluster);
  const [holder, other] = cluster.nodes;
  const owner = await table.sit(0, holder.direct(table.apis[0]));
  const friend = await table.sit(1, other.direct(table.apis[1]));
  expect([holder.holds(owner), holder.holds(friend)]).toEqual([true, true]);
  return { table, holder, other, owner, friend };
}

const portOf = (session) => Number(new URL(session.room.connection.url).port);
const policyOf = async (url) =>
  (await fetch(`${url}/api/server`)).headers.get("content-security-policy");

test("any node takes any socket, and the page may reach only its own origin", async () => {
  const cluster = await startCluster(onTestFinished, 2, { argsFor: () => ["--trust-proxy"] });
  const { other, friend } = await meetAcrossNodes(cluster);

  expect(portOf(friend)).toBe(other.port);
  expect(await friend.save()).toEqual({ ok: true });
  expect(await other.metric("ascent_relayed_sockets")).toBe(1);
  await friend.leave();
  await until(async () => (await other.metric("ascent_relayed_sockets")) === 0);

  expect(await policyOf(cluster.url)).toContain("default-src 'self'");
  expect(await policyOf(cluster.url)).not.toContain("connect-src");
  const ask = (headers) => fetch(`${other.server.url}/api/server`, { headers });
  expect((await ask({ origin: cluster.url })).status).toBe(200);
  expect((await ask({ origin: "http://elsewhere.example" })).status).toBe(403);
  expect((await ask({ "ascent-node-key": "guessed" })).ok).toBe(false);
});

test("a game stays open where it is when the node that relays its only player stops", async () => {
  const cluster = await startCluster(onTestFinished, 2);
  const table = await layTable(cluster);
  const [holder, relay] = cluster.nodes;
  const { roomId } = await holder.direct(table.apis[0]).seat(table.id);
  cluster.balancer.ports.delete(holder.port);
  const session = await table.sit(0);
  cluster.balancer.ports.add(holder.port);
  const reservedSeatsEnded = Date.now() + 5500;
  await until(() => Date.now() > reservedSeatsEnded);

  expect(await relay.server.kill("SIGTERM")).toBe(0);
  await until(() => session.rejoins === 1 && session.status === "playing");
  expect(session.room.roomId).toBe(roomId);
});

test("with --public-address, sockets go straight to the game's node", async () => {
  const argsFor = (port) => ["--public-address", `127.0.0.1:${port}`];
  const cluster = await startCluster(onTestFinished, 2, { argsFor });
  const { holder, other, friend } = await meetAcrossNodes(cluster);

  expect(portOf(friend)).toBe(holder.port);
  expect(await policyOf(cluster.url)).toContain("connect-src 'self' ws:");
  const headers = { origin: other.server.url };
  expect((await fetch(`${holder.server.url}/api/server`, { headers })).status).toBe(200);
});

test("nodes with public addresses need not reach each other", async () => {
  const closedPort = await freePort();
  const cluster = await startCluster(onTestFinished, 2, {
    argsFor: (port) => [
      ...["--public-address", `127.0.0.1:${port}`],
      ...["--node-address", `127.0.0.1:${closedPort}`],
    ],
  });
  const { other } = await meetAcrossNodes(cluster);
  expect(other.server.output).toContain("check its --node-address");
});

test("a game opens on another node when the one that is asked has no room", async () => {
  const cluster = await startCluster(onTestFinished, 2, { argsFor: () => ["--max-rooms", "1"] });
  const [asked, other] = cluster.nodes;
  const sitAt = (table) => table.approach(0, asked.direct(table.apis[0]));
  const first = sitAt(await layTable(cluster));
  await until(() => asked.holds(first));
  const second = sitAt(await layTable(cluster));
  await until(() => other.holds(second));

  const third = sitAt(await layTable(cluster));
  await until(() => third.status === "waiting");
  await second.leave();
  await until(() => other.holds(third));
});

test("a node whose connections to Redis fall silent makes new ones, and says so if it cannot", async () => {
  const cluster = await startCluster(onTestFinished, 1);
  const link = await Link.to(cluster.redis.url);
  onTestFinished(() => link.close());
  const [other] = cluster.nodes;
  const holder = await cluster.addNode({ redis: link.url });
  const table = await layTable(cluster);
  await table.sit(0, holder.direct(table.apis[0]));
  const friend = await table.sit(1);

  link.silence();
  await other.direct(table.apis[0]).removeMember(table.id, friend.memberId);
  await until(() => friend.ending);

  link.refuse();
  await until(async () => !(await holder.isHealthy()));
  expect(await other.isHealthy()).toBe(true);
  link.mend();
  await until(holder.isHealthy);
});
