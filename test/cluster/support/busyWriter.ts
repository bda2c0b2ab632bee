// Holds the save "game" and writes to it as fast as it can, until it is refused.
import { randomBytes } from "node:crypto";
import { AUTOSAVE, isSaveError, openPostgresStore } from "../../../server/durable/index.ts";

const [url = "", leaseMs] = process.argv.slice(2);
const store = await openPostgresStore(url, { leaseMs: Number(leaseMs) });
const writer = await store.acquire("game", { holder: "busy", onLost() {} });
const json = JSON.stringify(randomBytes(200_000).toString("hex"));

for (let sequence = (writer.newest?.header.sequence ?? 0) + 1; ; sequence++) {
  const header = { sequence, format: 1, savedAt: Date.now(), kind: AUTOSAVE, summary: null };
  try {
    await writer.write({ header, json });
    console.log(sequence);
  } catch (error) {
    if (isSaveError(error, "ownership-lost")) break;
  }
}
await store.close();
