import { readFileSync } from "node:fs";
import { onTestFinished, test } from "vitest";
import { expectFormatOneGames, FORMAT_ONE } from "../support/formatOne.ts";
import { ServerProcess } from "../support/serverProcess.ts";
import { PostgresService, sql } from "./support/services.ts";

test("a format 1 database opens whole", async () => {
  const postgres = await PostgresService.start();
  onTestFinished(() => postgres.close());
  const database = await postgres.newDatabase();
  await sql(database, readFileSync(new URL("postgres.sql", FORMAT_ONE), "utf8"));
  const server = await ServerProcess.start(["--database", database]);
  onTestFinished(() => server.close());
  await expectFormatOneGames(server.url);
});
