// Loaded into every server under test. It answers the benchmark over the process's IPC channel.
import { constants, createHistogram, PerformanceObserver } from "node:perf_hooks";

const LATE_MS = 16;
const [lateness, sendLateness] = [createHistogram(), createHistogram()];
const note = (histogram, ms) => histogram.record(1 + Math.round(Math.max(0, ms) * 1000));
let [steps, lateSteps] = [0, 0];

globalThis.countSteps = (count, lateMs) => {
  steps += count;
  if (lateMs > LATE_MS) lateSteps += count;
  note(lateness, lateMs);
};
// Ours sends after all of a phase's rooms have stepped, which step lateness alone would hide.
globalThis.countSend = (lateMs) => note(sendLateness, lateMs);

let fullCollections = 0;
new PerformanceObserver((list) => {
  for (const { detail } of list.getEntries()) {
    if (detail.kind === constants.NODE_PERFORMANCE_GC_MAJOR) fullCollections++;
  }
}).observe({ type: "gc" });

let [cpuAtStart, startedAtMs] = [process.cpuUsage(), 0];

export const ANSWERS = {
  start() {
    [cpuAtStart, startedAtMs, steps, lateSteps] = [process.cpuUsage(), performance.now(), 0, 0];
    fullCollections = 0;
    lateness.reset();
    sendLateness.reset();
  },
  finish() {
    const { user, system } = process.cpuUsage(cpuAtStart);
    const seconds = (performance.now() - startedAtMs) / 1000;
    const lateP99Ms = lateness.percentile(99) / 1000;
    const sent = sendLateness.count > 0 ? { sentP99Ms: sendLateness.percentile(99) / 1000 } : {};
    const residentMb = process.memoryUsage.rss() / 2 ** 20;
    const reported = { lateP99Ms, ...sent, fullCollections, residentMb };
    return { cpuMs: (user + system) / 1000, seconds, steps, lateSteps, reported };
  },
  heap() {
    globalThis.gc();
    globalThis.gc();
    const { heapUsed, arrayBuffers } = process.memoryUsage();
    return heapUsed + arrayBuffers;
  },
};

process.on("message", async ([question, value]) =>
  process.send({ answer: await ANSWERS[question](value) }),
);
process.on("disconnect", () => process.exit());
