// What saving costs a server under recorded play: in CPU, in held ticks, and at a start after a kill.
import { setTimeout as delay } from "node:timers/promises";
import { rounded, summary } from "../statistics.ts";
import { ours } from "./clients/ours.ts";
import { ROOMS, WARM_UP_SECONDS } from "./measures.ts";
import { stage, Trial } from "./trial.ts";

/** Longer than a minor change waits, so that each stretch sees only its own commits. */
const SETTLING_MS = 1000;

/** One server, whose saving is paused and resumed in turn. It counts the kernel's part too. */
export async function savingShare(recordings, pairs) {
  return Trial.run(await stage(ours, recordings, ROOMS), async (trial) => {
    const cpuWith = async (isPaused) => {
      await trial.server.ask("pauseSaving", isPaused);
      await delay(SETTLING_MS);
      return (await trial.measure(1.5)).cpuMsPerPlayerSecond;
    };
    await trial.fill(ROOMS);
    await trial.server.ask("pauseSaving", false);
    await delay(2 * WARM_UP_SECONDS * 1000);
    const shares = [];
    for (let pair = 0; pair < pairs; pair++) {
      const saving = await cpuWith(false);
      shares.push(1 - (await cpuWith(true)) / saving);
    }
    return summary(shares);
  });
}

/** How long a tick with progress waits for the disk, which is how long the gate holds it. */
export async function holdsOnSlowDisks(recordings) {
  return Trial.run(await stage(ours, recordings, 300), async (trial) => {
    const measure = async (rooms, syncMs) => {
      // Before any room, because a file that is already open would stay fast.
      await trial.server.ask("slowDisk", 1);
      await trial.fill(rooms);
      await trial.server.ask("slowDisk", syncMs);
      await delay(3000);
      await trial.server.ask("holds");
      await delay(8000);
      const figures = Object.entries(await trial.server.ask("holds"));
      return {
        rooms,
        syncMs,
        ...Object.fromEntries(figures.map(([key, it]) => [key, rounded(it)])),
      };
    };
    return [
      await measure(30, 200),
      await measure(100, 200),
      await measure(300, 200),
      await measure(300, 10),
    ];
  });
}
