// Each store holds live games. A commit captures one, serialises it and writes it.
import { join } from "node:path";
import Database from "libsql";
import { Low } from "lowdb";
import { JSONFile } from "lowdb/node";
import { openFileStore, Saves } from "../../../server/durable/index.ts";
import { ascentSave } from "../../../server/game/save.ts";
import { withParty } from "./openGame.ts";

async function ours(folder) {
  const saves = new Saves({ store: await openFileStore(folder), definition: ascentSave });
  return async (id, document) => {
    await saves.create({ id, document });
    const save = await saves.open(id);
    return {
      game: withParty(save.live),
      commit: () => save.flush(),
      readBack: async () => (await saves.read(id)).document,
    };
  };
}

/** A file for each game, which is never synced. */
function lowdb(folder) {
  return (id, document) => {
    const game = withParty(ascentSave.restore(document));
    const low = new Low(new JSONFile(join(folder, `${id}.json`)), document);
    return {
      game,
      commit() {
        low.data = game.capture();
        return low.write();
      },
      readBack: () => low.adapter.read(),
    };
  };
}

/** All the commits of one turn of the event loop share a transaction, and so one sync. */
function sqlite(folder) {
  const database = new Database(join(folder, "saves.db"));
  database.exec(`PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;
    CREATE TABLE saves (id TEXT PRIMARY KEY, json TEXT NOT NULL)`);
  const put = database.prepare(
    "INSERT INTO saves VALUES (?, ?) ON CONFLICT (id) DO UPDATE SET json = excluded.json",
  );
  const get = database.prepare("SELECT json FROM saves WHERE id = ?");
  const putAll = database.transaction((rows) => {
    for (const { id, json } of rows) put.run(id, json);
  });
  const waiting = [];
  const commitWaiting = () => {
    putAll(waiting);
    for (const { resolve } of waiting.splice(0)) resolve();
  };
  return (id, document) => {
    const game = withParty(ascentSave.restore(document));
    return {
      game,
      commit: () =>
        new Promise((resolve) => {
          const json = JSON.stringify(game.capture());
          if (waiting.push({ id, json, resolve }) === 1) setImmediate(commitWaiting);
        }),
      readBack: () => JSON.parse(get.get(id).json),
    };
  };
}

export const STORES = { ours, lowdb, sqlite };
