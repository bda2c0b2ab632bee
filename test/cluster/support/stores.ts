import pino from "pino";
import { afterAll, beforeAll, beforeEach, expect, onTestFinished, vi } from "vitest";
import { openPostgresStore } from "../../../server/durable/postgres/openPostgresStore.ts";
import { PostgresService } from "./services.ts";

export const logger = pino({ level: "silent" });

/** A record that holds the commits up to `commit`. */
export const record = (sequence, kind = "autosave", commit = 0) => ({
  header: { sequence, format: 1, savedAt: 0, kind, commit, summary: null },
  document: Buffer.from(JSON.stringify({ sequence })),
});

export const commit = (number, value = number) => ({
  number,
  header: { savedAt: number },
  edits: JSON.stringify([[["value"], value]]),
});

export const claim = (holder = "room") => ({
  holder,
  run: holder,
  onLost: vi.fn(),
  onDoubt: vi.fn(),
  onWanted: vi.fn(),
  onRecordNeeded: vi.fn(),
});

export const failure = (code) => expect.objectContaining({ code });

export async function hold(store, id = "game", claimed = claim()) {
  const writer = await store.acquire(id, claimed);
  await writer.read();
  return writer;
}

export async function append(store, writer, ...commits) {
  const refusal = (await store.append([{ writer, commits }])).get(writer);
  if (refusal) throw refusal;
}

/** One PostgreSQL for the file, and an empty database for each of its tests. */
export function databaseForEachTest() {
  const database = {
    postgres: undefined as unknown as PostgresService,
    url: "",
    async open(options = {}, url = database.url) {
      const store = await openPostgresStore(url, { logger, ...options });
      onTestFinished(() => store.close());
      return store;
    },
    async openWithGame(options = {}, url = database.url) {
      const store = await database.open(options, url);
      await store.create("game", { records: [record(1, "start")] });
      return store;
    },
  };
  beforeAll(async () => {
    database.postgres = await PostgresService.start();
  });
  afterAll(() => database.postgres?.close());
  beforeEach(async () => {
    database.url = await database.postgres.newDatabase();
  });
  return database;
}
