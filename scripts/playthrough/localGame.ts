import type { Checkpoint, Command, TickResult } from "../../server/game/commands.ts";
import { Game } from "../../server/game/game.ts";
import type { Action, Outcome } from "../../shared/protocol/actions.ts";

const HEARTBEAT_STEPS = 24;

/** A game whose players are in this process. Each method gives `tick` the commands of a real client. */
export class LocalGame extends Game {
  /** Those of every tick so far. Empty it to see only the next. */
  readonly checkpoints: Checkpoint[] = [];
  /** Members who send nothing, as if their connection had stalled. */
  readonly stalled = new Set<string>();
  viewLagSteps = 0;
  onTick: ((result: TickResult) => void) | undefined;
  readonly #buttons = new Map<string, number>();

  override tick(commands: readonly Command[], steps?: number): TickResult {
    const result = super.tick(commands, steps);
    this.checkpoints.push(...result.checkpoints);
    this.onTick?.(result);
    return result;
  }

  /** Carries a command out between two steps. */
  command(command: Command): Outcome {
    return this.tick([command], 0).outcomes[0] as Outcome;
  }

  join(memberId: string): Outcome {
    return this.command({ type: "join", memberId });
  }

  leave(memberId: string): Outcome {
    return this.command({ type: "leave", memberId });
  }

  expel(memberId: string): Outcome {
    return this.command({ type: "expel", memberId });
  }

  save(memberId: string): Outcome {
    return this.command({ type: "save", memberId });
  }

  act(memberId: string, action: Action): Outcome {
    return this.command({ type: "act", memberId, action });
  }

  /** From the next step on. */
  hold(memberId: string, buttons: number): void {
    this.#buttons.set(memberId, buttons);
  }

  step(): TickResult {
    const { viewLagSteps } = this;
    const step = this.world.clockStep + 1;
    const commands: Command[] = [];
    for (const { id, controls } of this.world.online) {
      const buttons = this.#buttons.get(id) ?? 0;
      const isNews = buttons !== controls.held || viewLagSteps !== controls.viewLagSteps;
      if (this.stalled.has(id) || !(isNews || step % HEARTBEAT_STEPS === 0)) continue;
      const packet = { number: step & 0xff, viewLagSteps, changes: [{ step, buttons }] };
      commands.push({ type: "input", memberId: id, packet, arrivalStep: step });
    }
    return this.tick(commands, 1);
  }
}
