// A process that takes a saves folder, writes a game, says so, and waits to be killed.
import { openFileStore } from "../../../server/durable/storage.ts";
import { claim, record } from "../../support/records.ts";

const store = await openFileStore(process.argv[2]);
await store.create("game", { records: [record(1, "start")] });
await (await store.acquire("game", claim())).write(record(2));
console.log("ready");
process.stdin.resume();
