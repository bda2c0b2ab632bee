// How long a server takes to listen after a kill, with the journal of 1,000 live games at its longest.
import { cpSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { openSaves } from "../../../server/access/openSaves.ts";
import { Game } from "../../../server/game/game.ts";
import { play } from "../hosting/recordings.ts";
import { rounded, summary } from "../statistics.ts";
import { lateGame } from "./lateGame.ts";
import { inWorkspace } from "./workspace.ts";

const GAMES = 1000;
const FULL_JOURNAL_BYTES = 30 * 2 ** 20;

const bytesIn = (folder) =>
  readdirSync(folder).reduce((sum, name) => sum + statSync(join(folder, name)).size, 0);

export function measureRestart({ repeats }) {
  const document = lateGame();
  const { ticks } = play(document, "restart", 30);
  return inWorkspace(async (workspace) => {
    const [live, killed] = [workspace.path("live"), workspace.path("killed")];
    const saves = await openSaves({ saves: live });
    const rooms = [];
    while (rooms.length < GAMES) {
      const save = await saves.open((await saves.create({ document })).id);
      rooms.push({ save, game: new Game(save.live) });
    }
    for (
      let tick = 0;
      tick < ticks.length && bytesIn(join(live, "journal")) < FULL_JOURNAL_BYTES;
      tick++
    ) {
      for (const { game } of rooms) game.tick(ticks[tick]);
      await Promise.all(rooms.map(({ save }) => save.flush()));
    }
    cpSync(live, killed, { recursive: true });
    await Promise.all(rooms.map(({ save }) => save.close()));
    await saves.close();

    workspace.buildCommand();
    const listenMs = { afterKill: [], afterStop: [] };
    for (let repeat = 0; repeat < repeats; repeat++) {
      for (const [name, folder] of Object.entries({ afterKill: killed, afterStop: live })) {
        const startedAtMs = performance.now();
        const server = await workspace.serve(folder);
        listenMs[name].push(performance.now() - startedAtMs);
        await server.kill();
      }
    }
    return {
      games: GAMES,
      journalMb: rounded(bytesIn(join(killed, "journal")) / 2 ** 20),
      listenMs: summary(listenMs.afterKill),
      afterCleanStopMs: summary(listenMs.afterStop),
    };
  });
}
