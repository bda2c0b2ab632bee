// Far more players arrive than the core holds. Those who get in should not notice.
import { setTimeout as delay } from "node:timers/promises";
import { STEP_MS } from "../../../shared/movement/units.ts";
import { STEPS_PER_TICK } from "../../../shared/protocol/messages.ts";
import { ours } from "../hosting/clients/ours.ts";
import { MEMBERS } from "../hosting/party.ts";
import { stage, Trial } from "../hosting/trial.ts";
import { rounded, sum } from "../statistics.ts";

const OVERLOAD = 1.5;
const MOST_PARTIES = 1800;
const PARTIES_A_SECOND = 60;
const STEADY_SECONDS = 15;
/** A little under the load at which newcomers wait, so that one crowd is usually enough. */
const USUAL_LOAD = 0.6;

const speedOf = ({ ticks, firstTickAtMs }, nowMs) =>
  ((ticks - 1) * STEPS_PER_TICK * STEP_MS) / (nowMs - firstTickAtMs);

export async function measureOverload(recordings) {
  const withDefaults = { ...ours, start: (saves) => ours.start(saves, []) };
  return Trial.run(await stage(withDefaults, recordings, MOST_PARTIES), async (trial) => {
    const playing = () => trial.parties.flat().filter(({ ticks }) => ticks > 0);
    const offered = () => trial.parties.length * MEMBERS.length;
    const failures = [];
    async function arrive() {
      for (let count = 0; count < PARTIES_A_SECOND; count++) {
        if (trial.parties.length === MOST_PARTIES) throw new Error("This core needs more parties.");
        trial.open(trial.parties.length).catch((error) => failures.push(error));
        await delay(1000 / PARTIES_A_SECOND);
      }
    }

    // What the core holds is what is playing, scaled from the measured load to the whole core.
    let [holds, run] = [1, undefined];
    while (!run || offered() < OVERLOAD * holds) {
      do await arrive();
      while (offered() < OVERLOAD * Math.max(holds, playing().length / USUAL_LOAD));
      run = await trial.measure(STEADY_SECONDS);
      holds = playing().length / run.serverLoad;
    }
    if (failures.length > 0) console.error("The first party that failed to join:", failures[0]);

    // Over each player's whole stay, so that the time while the crowd arrived counts too.
    const nowMs = performance.now();
    const speeds = playing()
      .filter(({ firstTickAtMs }) => nowMs - firstTickAtMs > 5000)
      .map((replayer) => speedOf(replayer, nowMs));
    return {
      offered: offered(),
      coreHolds: Math.round(holds),
      playing: playing().length,
      refused: trial.parties.flat().filter(({ ticks, hasWaited }) => hasWaited && !ticks).length,
      gameSpeed: rounded(sum(speeds) / speeds.length),
      slowestGameSpeed: rounded(Math.min(...speeds)),
      serverLoad: rounded(run.serverLoad),
      botLoad: rounded(run.botLoad),
      lateP99Ms: run.lateP99Ms,
      failedParties: failures.length,
      drops: trial.tally.drops,
    };
  });
}
