import { text } from "node:stream/consumers";
import { setTimeout as delay } from "node:timers/promises";
import { rehearseRebuild } from "../../../server/room/rehearse.ts";
import { rebuildRoom } from "./openGame.ts";

const WARM_REBUILDS = 50;

const json = await text(process.stdin);

/** Of every thread, so the compiler's and the collector's time counts too. */
function cpuMsOfEach(count, work = () => rebuildRoom(json)) {
  const atStart = process.cpuUsage();
  for (let index = 0; index < count; index++) work();
  const { user, system } = process.cpuUsage(atStart);
  return (user + system) / 1000 / count;
}

// As `ascent serve` starts. The pause is the least that a page waits before it rejoins.
const rehearsalMs = cpuMsOfEach(1, rehearseRebuild);
await delay(75);
const [firstMs, secondMs, warmMs] = [cpuMsOfEach(1), cpuMsOfEach(1), cpuMsOfEach(WARM_REBUILDS)];
console.log(JSON.stringify({ rehearsalMs, firstMs, secondMs, warmMs }));
