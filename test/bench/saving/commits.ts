// Commits a second of a late-game save: ours and SQLite's synced, lowdb's not.
import { mkdtempSync } from "node:fs";
import { rounded, summary } from "../statistics.ts";
import { lateGame } from "./lateGame.ts";
import { inWorkspace } from "./workspace.ts";

const STORES = ["ours", "lowdb", "sqlite"];
const TARGET_RATIO = 1.5;

export function measureCommits({ repeats = 5, seconds = 3 } = {}) {
  const document = lateGame();
  return inWorkspace((workspace) => {
    const trial = workspace.script("test/bench/saving/commitsTrial.ts");
    const trials = [];
    for (let repeat = 0; repeat < repeats; repeat++) {
      for (const store of repeat % 2 ? STORES.toReversed() : STORES) {
        const folder = mkdtempSync(workspace.path(store));
        trials.push({ store, ...trial({ store, folder, document, seconds }) });
      }
    }
    const byStore = (figure) =>
      Object.fromEntries(
        STORES.map((name) => [
          name,
          summary(trials.filter(({ store }) => store === name).map((each) => each[figure])),
        ]),
      );
    const perSecond = byStore("perSecond");
    return {
      saveRatio: rounded(perSecond.ours.median / perSecond.lowdb.median),
      documentBytes: JSON.stringify(document).length,
      perSecond,
      cpuMicroseconds: byStore("cpuMicroseconds"),
    };
  });
}

if (process.argv[1] === import.meta.filename) {
  const { saveRatio, documentBytes, perSecond, cpuMicroseconds } = await measureCommits();
  console.log(`Commits a second, 200 writers, ${documentBytes} bytes each`);
  console.table(perSecond);
  console.log("Microseconds of CPU a commit");
  console.table(cpuMicroseconds);
  console.log(`Ours is ${saveRatio} times lowdb. The target is ${TARGET_RATIO}.`);
}
