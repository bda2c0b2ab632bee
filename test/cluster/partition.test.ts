import { expect, onTestFinished, test } from "vitest";
import { slowLink } from "../support/slowLink.ts";
import { Table } from "../support/table.ts";
import { Cluster, until } from "./support/cluster.ts";

/** Longer than any timeout, so that what the node gave up on still arrives in the end. */
const SILENCE_MS = 10_000;

test("a node cut off from PostgreSQL says so, and yields its game when it gets through", async () => {
  const cluster = new Cluster();
  onTestFinished(() => cluster.close());
  await cluster.start(1);
  await cluster.logWrites();
  const table = await Table.lay(cluster, 2);
  onTestFinished(table.clear);

  let delayMs = 0;
  const link = await slowLink(cluster.database, () => delayMs);
  onTestFinished(link.close);
  const throughLink = Object.assign(new URL(cluster.database), { port: new URL(link.url).port });
  const [healthy] = cluster.nodes;
  const cutOff = await cluster.addNode({ database: throughLink.href });
  const session = await table.sit(0, cutOff.direct(table.apis[0]));

  delayMs = SILENCE_MS;
  const staleSave = session.save();
  await until(() => session.state.saveMark === "failed");
  expect(await cutOff.isHealthy()).toBe(false);

  await until(cluster.hasLapsedLease);
  const friend = await table.sit(1, healthy.direct(table.apis[1]));
  expect(await friend.save()).toEqual({ ok: true });

  delayMs = 0;
  await until(() => healthy.holds(session));
  expect((await staleSave).ok).toBe(false);
  const history = await friend.api.history(table.id);
  expect(history.filter(({ kind }) => kind === "manual")).toMatchObject([{ by: "P1" }]);
  expect(await cluster.clashingWrites()).toEqual([]);
  await until(cutOff.isHealthy);
});
