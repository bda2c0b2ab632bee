import type { World } from "../../server/game/state.ts";

/** Counts the steps on which each hero has no free slot. */
export class BagWatch {
  private steps = 0;
  private fullSteps = 0;

  get fullShare(): number {
    return this.fullSteps / this.steps;
  }

  look({ online }: World): void {
    this.steps += online.length;
    this.fullSteps += online.filter(({ slots }) => !slots.includes(undefined)).length;
  }
}
