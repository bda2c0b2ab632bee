import { signal } from "@preact/signals";
import type { VNode } from "preact";
import type { RankedRun } from "../../../shared/protocol/daily.ts";
import { Refusal } from "../kit/problem.ts";
import { api } from "../page/player.ts";
import { showTitle } from "../page/route.ts";
import { checkForUpdate } from "../page/updates.ts";

/** The replay that is on the screen in place of the title. */
export const shownReplay = signal<VNode | undefined>();

export async function watch(day: string, run: RankedRun): Promise<void> {
  // The server vouches for its own rules, so the page has to be of the same build.
  await checkForUpdate();
  const [replay, { ReplayScreen }] = await Promise.all([
    api.value.replay(day, run.id),
    import("./ReplayScreen.tsx").catch(() => {
      throw new Refusal("Part of the game could not be fetched. Reload the page.");
    }),
  ]);
  const leave = () => {
    shownReplay.value = undefined;
  };
  showTitle();
  shownReplay.value = <ReplayScreen replay={replay} run={run} leave={leave} />;
}
