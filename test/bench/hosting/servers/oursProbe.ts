// Counts the steps of the built `ascent serve`, which is otherwise untouched.
import { STEPS_PER_TICK } from "../../../../shared/protocol/messages.ts";
import "./savingProbe.ts";

const { Scheduler } = await import(new URL("dist/server/room/scheduler.js", import.meta.url).href);
const { add } = Scheduler.prototype;
Scheduler.prototype.add = function (room) {
  let tickDueAtMs = 0;
  return add.call(this, {
    makeSteps(dueAtMs) {
      tickDueAtMs = dueAtMs;
      globalThis.countSteps(STEPS_PER_TICK, performance.now() - dueAtMs);
      room.makeSteps(dueAtMs);
    },
    publish() {
      room.publish();
      globalThis.countSend(performance.now() - tickDueAtMs);
    },
  });
};
