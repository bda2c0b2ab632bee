import { MANUAL, UNDO } from "../../../server/durable/index.ts";
import { LIMITS } from "../../../shared/protocol/limits.ts";

const HOUR_MS = 3_600_000;

const series = (count, labelOf) => Array.from({ length: count }, (_, index) => labelOf(index));

/** As much as the engine keeps: by day, by hour, each member's manual save, undos, the last 20. */
const FULL_HISTORY = [
  ...series(7, (day) => ({ kind: "door", ageMs: (8 - day) * 24 * HOUR_MS })),
  ...series(24, (hour) => ({ kind: "door", ageMs: (24 - hour) * HOUR_MS })),
  ...series(LIMITS.members, (index) => ({ kind: MANUAL, by: `member-${index + 1}`, ageMs: 0 })),
  ...series(50, () => ({ kind: UNDO, ageMs: 0 })),
  ...series(20, () => ({ kind: "shrine", ageMs: 0 })),
];

export async function fillHistory(store, id) {
  const writer = await store.acquire(id, { holder: "benchmark", run: "benchmark" });
  const [{ header, document }] = (await writer.read()).records;
  for (const [index, { ageMs, ...label }] of FULL_HISTORY.entries()) {
    const place = { sequence: header.sequence + index + 1, savedAt: Date.now() - ageMs };
    await writer.write({ header: { ...header, ...label, ...place }, document });
  }
  await writer.release();
}
