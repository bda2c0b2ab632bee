// Commits a second of a late game in play: ours and SQLite's synced, lowdb's not.
import { mkdtempSync } from "node:fs";
import { play } from "../hosting/recordings.ts";
import { summary } from "../statistics.ts";
import { lateGame } from "./lateGame.ts";
import { inWorkspace } from "./workspace.ts";

const STORES = ["ours", "sqlite", "sqliteChanges", "lowdb"];
const RECORDED_SECONDS = 90;

export function measureCommits({ repeats, seconds }) {
  const document = lateGame();
  const { ticks } = play(document, "commits", RECORDED_SECONDS);
  return inWorkspace((workspace) => {
    const trial = workspace.script("test/bench/saving/commitsTrial.ts");
    const runs = Object.fromEntries(STORES.map((store) => [store, []]));
    for (let repeat = 0; repeat < repeats; repeat++) {
      for (const store of repeat % 2 ? STORES.toReversed() : STORES) {
        const folder = mkdtempSync(workspace.path(store));
        runs[store].push(trial({ store, folder, document, ticks, seconds }));
      }
    }
    const byStore = (figure) =>
      Object.fromEntries(
        STORES.map((store) => [store, summary(runs[store].map((run) => run[figure]))]),
      );
    const oursOver = (store) =>
      summary(runs[store].map(({ perSecond }, repeat) => runs.ours[repeat].perSecond / perSecond))
        .median;
    return {
      sqliteRatio: oursOver("sqlite"),
      sqliteChangesRatio: oursOver("sqliteChanges"),
      saveRatio: oursOver("lowdb"),
      commits: {
        documentBytes: JSON.stringify(document).length,
        perSecond: byStore("perSecond"),
        cpuMicroseconds: byStore("cpuMicroseconds"),
      },
    };
  });
}
