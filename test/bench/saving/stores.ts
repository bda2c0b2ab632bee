// Each store holds live games. A commit captures one, serialises it and writes it.
import { join } from "node:path";
import Database from "libsql";
import { Low } from "lowdb";
import { JSONFile } from "lowdb/node";
import { openFileStore, Saves } from "../../../server/durable/index.ts";
import { SectionSource } from "../../../server/durable/saves/sectionSource.ts";
import { applyEdits } from "../../../server/durable/store/edits.ts";
import { ascentSave } from "../../../server/game/save.ts";
import { documentOf } from "../documentOf.ts";

/** As a room commits. It folds by itself. */
async function ours(folder) {
  const saves = new Saves({ store: await openFileStore(folder), definition: ascentSave });
  return async (id, document) => {
    await saves.create({ id, document });
    const save = await saves.open(id);
    return {
      live: save.live,
      commit() {
        save.commit();
        return new Promise((synced) => save.gate.pass(synced));
      },
      readBack: async () => (await saves.read(id)).document,
    };
  };
}

/** A file for each game, which is never synced. */
function lowdb(folder) {
  return (id, document) => {
    const live = ascentSave.restore(document);
    const low = new Low(new JSONFile(join(folder, `${id}.json`)), document);
    return {
      live,
      commit() {
        low.data = documentOf(live);
        return low.write();
      },
      readBack: () => low.adapter.read(),
    };
  };
}

/** All the writes of one turn of the event loop share a transaction, and so one sync. */
function groupCommits(folder) {
  const database = new Database(join(folder, "saves.db"));
  database.exec(`PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;
    CREATE TABLE saves (id TEXT PRIMARY KEY, json TEXT NOT NULL, holds INTEGER NOT NULL);
    CREATE TABLE changes (number INTEGER PRIMARY KEY, id TEXT NOT NULL, edits TEXT NOT NULL)`);
  const waiting = [];
  const writeAll = database.transaction(() => {
    for (const { write } of waiting) write();
  });
  const commitWaiting = () => {
    writeAll();
    for (const { resolve } of waiting.splice(0)) resolve();
  };
  return {
    database,
    put: database.prepare(
      "INSERT INTO saves VALUES (?, ?, ?) ON CONFLICT (id) DO UPDATE SET json = excluded.json, holds = excluded.holds",
    ),
    get: database.prepare("SELECT json, holds FROM saves WHERE id = ?"),
    inNextGroup: (write) =>
      new Promise((resolve) => {
        if (waiting.push({ write, resolve }) === 1) setImmediate(commitWaiting);
      }),
  };
}

function sqlite(folder) {
  const { put, get, inNextGroup } = groupCommits(folder);
  return (id, document) => {
    const live = ascentSave.restore(document);
    return {
      live,
      commit: () => inNextGroup(() => put.run(id, JSON.stringify(documentOf(live)), 0)),
      readBack: () => JSON.parse(get.get(id).json),
    };
  };
}

const FOLD_BYTES = 128 * 1024;

/** Our own edits, as rows at the end of one table, and folded as often. Old rows are not even deleted. */
function sqliteChanges(folder) {
  const { database, put, get, inNextGroup } = groupCommits(folder);
  const add = database.prepare("INSERT INTO changes (id, edits) VALUES (?, ?)");
  const since = database.prepare("SELECT edits FROM changes WHERE number > ? AND id = ?");
  return (id, document) => {
    const live = ascentSave.restore(structuredClone(document));
    const source = new SectionSource(live, document, false);
    let unfoldedBytes = Infinity;
    function write() {
      const edits = JSON.stringify(source.takeEdits(false));
      const { lastInsertRowid } = add.run(id, edits);
      unfoldedBytes += edits.length;
      if (unfoldedBytes < FOLD_BYTES) return;
      put.run(id, String(source.snapshot()), lastInsertRowid);
      unfoldedBytes = 0;
    }
    function readBack() {
      const { json, holds } = get.get(id);
      const edits = since.all(holds, id).flatMap((row) => JSON.parse(row.edits));
      return applyEdits(JSON.parse(json), edits);
    }
    return { live, commit: () => inNextGroup(write), readBack };
  };
}

export const STORES = { ours, lowdb, sqlite, sqliteChanges };
