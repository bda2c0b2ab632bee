// One store under 200 writers, each of which waits for its commit before it makes the next.
import assert from "node:assert/strict";
import { json } from "node:stream/consumers";
import { MEMBERS } from "../hosting/party.ts";
import { STORES } from "./stores.ts";

const WRITERS = 200;
const WARM_UP_SECONDS = 1;

const { store, folder, document, seconds } = await json(process.stdin);
const openWriter = await STORES[store](folder);
const writers = await Promise.all(
  Array.from({ length: WRITERS }, (_, index) => openWriter(`${index}`, structuredClone(document))),
);

async function commitFor(seconds) {
  const [cpuAtStart, startedAtMs] = [process.cpuUsage(), performance.now()];
  let commits = 0;
  const keepWriting = async ({ game, commit }) => {
    while (performance.now() - startedAtMs < seconds * 1000) {
      game.character(MEMBERS[0]).gold++;
      await commit();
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
for (const { game, readBack } of writers) {
  assert.equal(JSON.stringify(await readBack()), JSON.stringify(game.capture()));
}
console.log(JSON.stringify(figures));
