// One store under 200 writers. Each plays a tick, commits it, and waits for that before the next.
import assert from "node:assert/strict";
import { json } from "node:stream/consumers";
import { Game } from "../../../server/game/game.ts";
import { STORES } from "./stores.ts";

const WRITERS = 200;
const WARM_UP_SECONDS = 1.5;

const { store, folder, document, ticks, seconds } = await json(process.stdin);
const openWriter = await STORES[store](folder);
const writers = await Promise.all(
  Array.from({ length: WRITERS }, async (_, index) => {
    const writer = await openWriter(`${index}`, structuredClone(document));
    return { ...writer, game: new Game(writer.live), nextTick: 0 };
  }),
);

async function commitFor(seconds) {
  const [cpuAtStart, startedAtMs] = [process.cpuUsage(), performance.now()];
  let commits = 0;
  const keepWriting = async (writer) => {
    while (performance.now() - startedAtMs < seconds * 1000) {
      assert(writer.nextTick < ticks.length, "The recording is too short.");
      writer.game.tick(ticks[writer.nextTick++]);
      await writer.commit();
      commits++;
    }
  };
  await Promise.all(writers.map(keepWriting));
  const { user, system } = process.cpuUsage(cpuAtStart);
  const perSecond = (commits * 1000) / (performance.now() - startedAtMs);
  return { perSecond, cpuMicroseconds: (user + system) / commits };
}

await commitFor(WARM_UP_SECONDS);
const figures = await commitFor(seconds);
for (const { live, readBack } of writers) {
  assert.deepEqual(await readBack(), JSON.parse(JSON.stringify(live.capture())));
}
console.log(JSON.stringify(figures));
// The games are still open.
process.exit();
