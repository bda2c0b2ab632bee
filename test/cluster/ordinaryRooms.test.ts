import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { Client } from "@colyseus/sdk";
import { expect, onTestFinished, test } from "vitest";
import { comeBack, eager } from "../scenario/library/host.ts";
import { freePort } from "../support/freePort.ts";
import { Balancer } from "./support/balancer.ts";
import { until } from "./support/cluster.ts";
import { RedisService } from "./support/services.ts";
import { databaseForEachTest } from "./support/stores.ts";

const database = databaseForEachTest();
const SCRIPT = join(import.meta.dirname, "support", "tableNode.ts");

/** Stock Colyseus processes behind one address. */
async function startTables(count) {
  const [redis, balancer] = [await RedisService.start(), await Balancer.start()];
  onTestFinished(() => Promise.all([redis.close(), balancer.close()]));
  const start = async () => {
    const port = await freePort();
    const args = ["--import", "tsx", SCRIPT, `${port}`, database.url, redis.url];
    const child = spawn(process.execPath, args, { stdio: ["ignore", "pipe", "inherit"] });
    const exited = once(child, "exit");
    const node = { port, output: "", stop: (signal) => child.kill(signal) && exited };
    child.stdout.on("data", (chunk) => {
      node.output += chunk;
    });
    onTestFinished(() => node.stop("SIGKILL"));
    await until(() => node.output.includes("listening"));
    balancer.ports.add(port);
    return node;
  };
  const nodes = await Promise.all(Array.from({ length: count }, start));
  const holderOf = async (client) => {
    const where = await client.request("where");
    return nodes.find(({ port }) => port === where);
  };
  return { nodes, holderOf, sdk: new Client(balancer.url) };
}

test("the stock SDK follows a durable room to another process, after SIGKILL and SIGTERM", async () => {
  const { holderOf, sdk } = await startTables(3);
  const clients = [eager(await sdk.create("table"))];
  while (clients.length < 4) clients.push(eager(await sdk.joinById(clients[0].roomId)));
  let moves = 0;
  const playRound = async () => {
    for (const client of clients) expect(await client.request("move")).toBe(++moves);
  };

  await playRound();
  for (const signal of ["SIGKILL", "SIGTERM"]) {
    const holder = await holderOf(clients[0]);
    await comeBack(clients, () => holder.stop(signal));
    const heirs = await Promise.all(clients.map(holderOf));
    expect(new Set(heirs).size).toBe(1);
    expect(heirs).not.toContain(holder);
    await playRound();
  }
  const seats = clients.map(({ sessionId }) => sessionId);
  expect([...clients[0].state.players.keys()]).toEqual(seats);
});

test("the rooms of a dead process open on another, even if no player asks for them", async () => {
  const { nodes, holderOf, sdk } = await startTables(2);
  const client = await sdk.create("table");
  client.reconnection.enabled = false;
  await client.request("move");
  const holder = await holderOf(client);
  const heir = nodes.find((node) => node !== holder);

  await holder.stop("SIGKILL");
  await until(() => heir.output.includes(`restored ${client.roomId}`));
  const friend = await sdk.joinById(client.roomId);
  expect(await friend.request("move")).toBe(2);
  await friend.leave();
});
