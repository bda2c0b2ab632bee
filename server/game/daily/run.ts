import type { RunResult } from "../../../shared/protocol/daily.ts";

/** How a run of the daily Labyrinth stands. Its steps are steps of play. */
export interface Run {
  /** Everyone who has ever been in it, which is the size that it is ranked under. */
  readonly memberIds: readonly string[];
  /** Those who have not fallen, online or not, so that a lost connection ends no run. */
  readonly standingIds: readonly string[];
  readonly startStep: number | null;
  readonly endStep: number | null;
  readonly floor: number;
  readonly rooms: number;
  /** The timer when the floor or the rooms last grew. */
  readonly gainSteps: number;
}

export const NEW_RUN: Run = {
  memberIds: [],
  standingIds: [],
  startStep: null,
  endStep: null,
  floor: 1,
  rooms: 0,
  gainSteps: 0,
};

export const isOver = (run: Run | null): boolean => run !== null && run.endStep !== null;

export const isRunning = (run: Run | null): boolean => run?.endStep === null;

export const timerSteps = ({ startStep, endStep }: Run, playSteps: number): number =>
  startStep === null ? 0 : (endStep ?? playSteps) - startStep;

export const resultOf = ({ memberIds, floor, rooms, gainSteps }: Run): RunResult => ({
  size: memberIds.length,
  floor,
  rooms,
  steps: gainSteps,
});
