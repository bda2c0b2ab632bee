import { text } from "node:stream/consumers";
import { rebuildRoom } from "./openGame.ts";

const WARM_REBUILDS = 50;

const json = await text(process.stdin);

/** Of every thread, so the compiler's and the collector's time counts too. */
function cpuMsOfEach(count) {
  const atStart = process.cpuUsage();
  for (let index = 0; index < count; index++) rebuildRoom(json);
  const { user, system } = process.cpuUsage(atStart);
  return (user + system) / 1000 / count;
}

const [firstMs, secondMs, warmMs] = [cpuMsOfEach(1), cpuMsOfEach(1), cpuMsOfEach(WARM_REBUILDS)];
console.log(JSON.stringify({ firstMs, secondMs, warmMs }));
