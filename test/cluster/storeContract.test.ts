import { afterAll, beforeAll } from "vitest";
import { openPostgresStore } from "../../server/durable/storage.ts";
import { storeContract } from "../support/storeContract.ts";
import { PostgresService } from "./support/services.ts";

let postgres: PostgresService;
beforeAll(async () => {
  postgres = await PostgresService.start();
});
afterAll(() => postgres?.close());

storeContract("a PostgreSQL database", async () => {
  const url = await postgres.newDatabase();
  return (options) => openPostgresStore(url, options);
});
