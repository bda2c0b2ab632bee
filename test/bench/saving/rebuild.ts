// CPU time to rebuild a room from a late-game save: parse, restore, four joins, first mirror.
import { summary } from "../statistics.ts";
import { lateGame } from "./lateGame.ts";
import { inWorkspace } from "./workspace.ts";

/** Each repeat is a new process: its first rebuild, its second, and the mean of the next fifty. */
export function measureRebuild({ repeats = 7 } = {}) {
  const document = lateGame();
  return inWorkspace((workspace) => {
    const trial = workspace.script("test/bench/saving/rebuildTrial.ts");
    const trials = Array.from({ length: repeats }, () => trial(document));
    return Object.fromEntries(
      Object.keys(trials[0]).map((name) => [name, summary(trials.map((each) => each[name]))]),
    );
  });
}
