import { afterAll, beforeAll } from "vitest";
import { openPostgresStore } from "../../server/durable/index.ts";
import { silentLogger } from "../support/records.ts";
import { toolsContract } from "../support/toolsContract.ts";
import { PostgresService } from "./support/services.ts";

let postgres: PostgresService;

beforeAll(async () => {
  postgres = await PostgresService.start();
});
afterAll(() => postgres?.close());

toolsContract(async () => {
  const url = await postgres.newDatabase();
  return {
    where: ["--database", url],
    open: () => openPostgresStore(url, { logger: silentLogger }),
  };
});
