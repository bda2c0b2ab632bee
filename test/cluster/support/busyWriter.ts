// Holds the save "game" and adds commits to it as fast as it can, until it is refused.
import { randomBytes } from "node:crypto";
import { openPostgresStore } from "../../../server/durable/postgres/openPostgresStore.ts";

const [url = "", leaseMs] = process.argv.slice(2);
const store = await openPostgresStore(url, { leaseMs: Number(leaseMs) });
const writer = await store.acquire("game", { holder: "busy", run: "busy" });
const { records, commits } = await writer.read();
const edits = JSON.stringify([[["noise"], randomBytes(2000).toString("hex")]]);

for (let number = (commits.at(-1)?.number ?? records[0]?.header.commit ?? 0) + 1; ; number++) {
  const commit = { number, header: { savedAt: Date.now() }, edits };
  if ((await store.append([{ writer, commits: [commit] }])).size > 0) break;
  console.log(number);
}
await store.close();
