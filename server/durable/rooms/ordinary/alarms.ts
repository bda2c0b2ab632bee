import { fromJson, toJson } from "../../schema/index.ts";
import { ChangedKeys } from "./changedKeys.ts";
import type { SavedAlarm } from "./document.ts";
import { after, type RoomTime } from "./roomTime.ts";

/** Timers that are saved with the room. Each calls `onAlarm(name, data)` once. */
export interface Alarms {
  /** Takes the place of an alarm of the same name. `data` is copied. */
  set(name: string, delayMs: number, data?: unknown): void;
  clear(name: string): void;
  /** `undefined` if no alarm of that name is set. */
  remainingMs(name: string): number | undefined;
}

export class AlarmClock implements Alarms {
  readonly #alarms = new Map<string, SavedAlarm>();
  readonly #cancels = new Map<string, () => void>();
  readonly changes = new ChangedKeys("alarms", (name) => this.#alarms.get(name));
  #isRunning = false;

  constructor(
    private readonly time: RoomTime,
    private readonly ring: (name: string, data: unknown) => void,
  ) {}

  get size(): number {
    return this.#alarms.size;
  }

  set(name: string, delayMs: number, data?: unknown): void {
    if (typeof name !== "string" || !Number.isFinite(delayMs)) {
      throw new TypeError("An alarm needs a name, and a finite delay in milliseconds.");
    }
    const dueMs = this.time.nowMs + Math.ceil(delayMs);
    this.#put(name, { dueMs, data: toJson([data], `The data of alarm "${name}"`) });
  }

  clear(name: string): void {
    this.#cancels.get(name)?.();
    this.#cancels.delete(name);
    if (this.#alarms.delete(name)) this.changes.add(name);
  }

  remainingMs(name: string): number | undefined {
    const alarm = this.#alarms.get(name);
    return alarm && Math.max(0, alarm.dueMs - this.time.nowMs);
  }

  /** Until the next alarm, or Infinity. */
  soonestMs(): number {
    let dueMs = Infinity;
    for (const alarm of this.#alarms.values()) dueMs = Math.min(dueMs, alarm.dueMs);
    return dueMs - this.time.nowMs;
  }

  /** Replaces every alarm. Each has the time left that it had at `savedAtMs`. */
  restore(saved: Record<string, SavedAlarm>, savedAtMs: number): void {
    for (const name of [...this.#alarms.keys()]) this.clear(name);
    const shiftMs = this.time.nowMs - savedAtMs;
    // Timers that are overdue fire in the order in which they were set.
    const inOrder = Object.entries(saved).sort(([, a], [, b]) => a.dueMs - b.dueMs);
    for (const [name, { dueMs, data }] of inOrder)
      this.#put(name, { dueMs: dueMs + shiftMs, data });
  }

  start(): void {
    this.#isRunning = true;
    for (const [name, alarm] of this.#alarms) this.#arm(name, alarm);
  }

  stop(): void {
    this.#isRunning = false;
    for (const cancel of this.#cancels.values()) cancel();
  }

  #put(name: string, alarm: SavedAlarm): void {
    this.clear(name);
    this.#alarms.set(name, alarm);
    this.changes.add(name);
    if (this.#isRunning) this.#arm(name, alarm);
  }

  #arm(name: string, { dueMs, data }: SavedAlarm): void {
    const cancel = after(dueMs - this.time.nowMs, () => {
      // In one turn, so the alarm's going and what it did are stored together.
      this.clear(name);
      this.ring(name, (fromJson(data) as unknown[])[0]);
    });
    this.#cancels.set(name, cancel);
  }
}
