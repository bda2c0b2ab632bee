import { STEPS_PER_SECOND } from "../../shared/movement/units.ts";
import type { RankedRun, RunResult } from "../../shared/protocol/daily.ts";

export function timerText(steps: number): string {
  const seconds = Math.floor(steps / STEPS_PER_SECOND);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

export const depthText = ({ floor, rooms }: Pick<RunResult, "floor" | "rooms">): string =>
  `Floor ${floor} · ${rooms} ${rooms === 1 ? "room" : "rooms"}`;

export const resultText = (result: RunResult): string =>
  `${depthText(result)} · ${timerText(result.steps)}`;

export const sizeText = (size: number): string =>
  ["Solo", "Two", "Three", "Four"][size - 1] ?? String(size);

export const partyText = ({ heroes, size }: RankedRun): string =>
  heroes.flatMap(({ name }) => name ?? []).join(", ") ||
  (size === 1 ? "A nameless hero" : "A nameless party");
