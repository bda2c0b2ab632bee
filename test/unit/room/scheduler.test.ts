import fc from "fast-check";
import { afterEach, expect, test, vi } from "vitest";
import { Scheduler } from "../../../server/room/scheduler.ts";

afterEach(() => vi.useRealTimers());

test("however rooms come and go, each ticks every 50 ms, and an empty server sleeps", () => {
  const turn = fc.record({ come: fc.nat(150), go: fc.nat(150), waitMs: fc.nat(200) });
  const property = fc.property(fc.array(turn, { maxLength: 8 }), (turns) => {
    vi.useFakeTimers({ toFake: ["setTimeout", "performance"] });
    const scheduler = new Scheduler();
    const rooms = [];
    for (const { come, go, waitMs } of turns) {
      for (const { leave } of rooms.splice(0, go)) leave();
      for (let count = 0; count < come; count++) {
        const room = { dueAtMs: [], published: 0 };
        room.leave = scheduler.add({
          makeSteps: (dueAtMs) => room.dueAtMs.push(dueAtMs),
          publish: () => room.published++,
        });
        rooms.push(room);
      }
      vi.advanceTimersByTime(waitMs);
    }
    vi.advanceTimersByTime(200);
    for (const { dueAtMs, published, leave } of rooms) {
      expect(performance.now() - dueAtMs.at(-1)).toBeLessThanOrEqual(51);
      expect(dueAtMs.every((atMs, index) => atMs === dueAtMs[0] + index * 50)).toBe(true);
      expect(published).toBe(dueAtMs.length);
      leave();
    }
    vi.advanceTimersByTime(100);
    expect(vi.getTimerCount()).toBe(0);
    vi.useRealTimers();
  });
  fc.assert(property, { seed: 12, numRuns: 60 });
});
