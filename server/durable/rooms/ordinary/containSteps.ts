import { debugAndPrintError, type Room } from "@colyseus/core";
import { intercept } from "../intercept.ts";

type Step = (...args: never[]) => unknown;
type Scheduler = Record<string, (step: Step | undefined, ...rest: unknown[]) => unknown>;

/** Logs what `run` throws or rejects with. */
export async function logFailure(run: () => unknown): Promise<void> {
  try {
    await run();
  } catch (error) {
    debugAndPrintError(error as Error);
  }
}

/**
 * For a room without `onUncaughtException`. In stock Colyseus a timer that throws ends the process,
 * and a durable room would come back to end the next one too.
 */
export function containSteps(room: Room): void {
  const schedulers = [
    [room, ["setTimestep", "setFixedTimestep"]],
    [room.clock, ["setTimeout", "setInterval"]],
  ] as const;
  for (const [owner, methods] of schedulers) {
    for (const method of methods) {
      intercept(owner as unknown as Scheduler, method, (schedule, step, ...rest) =>
        schedule(step && contained(step), ...rest),
      );
    }
  }
}

function contained(step: Step): Step {
  return function (this: unknown, ...args) {
    try {
      const result = step.apply(this, args);
      if (result instanceof Promise) result.catch(debugAndPrintError);
    } catch (error) {
      debugAndPrintError(error as Error);
    }
  };
}
