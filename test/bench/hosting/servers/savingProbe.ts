// Lets the benchmark slow the disk of the built `ascent serve`, time its gate, and pause its saving.
import { createHistogram } from "node:perf_hooks";
import { setTimeout as delay } from "node:timers/promises";
import { ANSWERS } from "./probe.ts";

const built = (path) => import(new URL(`dist/server/${path}.js`, import.meta.url).href);

function wrap(holder, name, around) {
  const original = holder[name];
  holder[name] = function (...values) {
    return around.call(this, () => original.apply(this, values), ...values);
  };
}

let syncMs = 0;
const holds = createHistogram();
let [frames, heldFrames, turns] = [0, 0, 0];

ANSWERS.slowDisk = async (ms) => {
  const isFirst = syncMs === 0;
  syncMs = ms;
  if (!isFirst) return;
  const { nodeDisk } = await built("durable/files/disk");
  const { Channel } = await built("room/channel");
  const slowly = (work) => work().finally(() => delay(syncMs));
  wrap(nodeDisk, "syncFile", slowly);
  wrap(nodeDisk, "syncFolder", slowly);
  wrap(nodeDisk, "open", async (open) => {
    const file = await open();
    wrap(file, "write", slowly);
    return file;
  });
  const { HeldSave } = await built("durable/engine/heldSave");
  wrap(HeldSave.prototype, "commit", function (commit) {
    const sinceMs = performance.now();
    commit();
    this.gate.pass(() => holds.record(1 + Math.round((performance.now() - sinceMs) * 1000)));
  });
  wrap(Channel.prototype, "sendTick", function (send) {
    frames++;
    if (this.gate.isHolding) heldFrames++;
    send();
  });
  wrap(Channel.prototype, "sendAhead", (send) => {
    turns++;
    send();
  });
};

/** Since it was last asked: how long progress waited for the disk, and how many ticks were held. */
ANSWERS.holds = () => {
  const [p50Ms, p99Ms] = [50, 99].map((share) => holds.percentile(share) / 1000);
  const figures = {
    p50Ms,
    p99Ms,
    progressShare: (4 * holds.count) / frames,
    heldShare: heldFrames / frames,
    marksTurned: turns,
  };
  holds.reset();
  [frames, heldFrames, turns] = [0, 0, 0];
  return figures;
};

let isPaused: boolean | undefined;

/** While paused, a room neither holds frames nor tells the engine of anything. */
ANSWERS.pauseSaving = async (wanted) => {
  const isFirst = isPaused === undefined;
  isPaused = wanted;
  if (!isFirst) return;
  const { FrameGate } = await built("room/frameGate");
  const { HeldSave } = await built("durable/engine/heldSave");
  const unlessPaused = (work) => (isPaused ? Promise.resolve() : work());
  wrap(FrameGate.prototype, "onProgress", unlessPaused);
  wrap(HeldSave.prototype, "checkpoint", unlessPaused);
  wrap(HeldSave.prototype, "changed", (work) => isPaused || work());
};
