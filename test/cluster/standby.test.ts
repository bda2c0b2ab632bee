import { setTimeout as delay } from "node:timers/promises";
import { expect, onTestFinished, test } from "vitest";
import { until } from "./support/cluster.ts";
import { Link } from "./support/link.ts";
import { sql } from "./support/services.ts";
import { claim, databaseForEachTest, failure, hold, record } from "./support/stores.ts";

const database = databaseForEachTest();
const LEASE_MS = 4000;

test("a standby that is promoted after a long outage costs no node its games", async () => {
  const standby = await database.postgres.startStandby();
  const [slow, quick] = [await Link.to(database.url), await Link.to(database.url)];
  onTestFinished(() => Promise.all([slow.close(), quick.close(), standby.close()]));
  const writer = await hold(await database.openWithGame({}, slow.url));
  const rival = await database.open({}, quick.url);

  await database.postgres.crash();
  await delay(LEASE_MS + 500);
  await sql(standby.urlOf("postgres"), "select pg_promote()");
  quick.mend(standby.port);
  await until(async () => (await rival.holderOf("game")) === undefined);
  const taking = expect(rival.acquire("game", claim("thief"))).rejects.toEqual(failure("held"));
  await delay(LEASE_MS / 3);
  slow.mend(standby.port);

  await taking;
  await writer.write(record(2));
  expect((await rival.read("game", "newest")).records[0]).toEqual(record(2));
});
