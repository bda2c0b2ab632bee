export const TRACE_CATEGORIES = ["devtools.timeline", "v8.execute"];

/** Run in the page, this leaves a mark in the trace at the start of each frame. */
export const MARK_FRAMES = `requestAnimationFrame(function mark() {
  console.timeStamp("frame");
  requestAnimationFrame(mark);
});`;

/** Every way into a page's script: frames, socket messages, timers, input and promises. */
const SCRIPT_EVENTS = new Set(["FunctionCall", "RunMicrotasks"]);

/**
 * All the script that ran between one frame and the next, in milliseconds. `cpu` is the main
 * thread's own time. `wall` adds what it spent waiting, for a core or for the graphics process.
 */
export function scriptMsByFrame({ traceEvents }) {
  const isMark = ({ name, args }) => name === "TimeStamp" && args.data.message === "frame";
  const { pid, tid } = traceEvents.find(isMark);
  const events = traceEvents
    .filter((event) => event.pid === pid && event.tid === tid)
    .sort((a, b) => a.ts - b.ts);
  const frames = [];
  let countedUntil = 0;
  for (const event of events) {
    if (isMark(event)) frames.push({ cpu: 0, wall: 0 });
    const frame = frames.at(-1);
    if (!frame || !SCRIPT_EVENTS.has(event.name) || !event.dur || event.ts < countedUntil) continue;
    countedUntil = event.ts + event.dur;
    frame.cpu += (event.tdur ?? event.dur) / 1000;
    frame.wall += event.dur / 1000;
  }
  return frames.slice(0, -1);
}
