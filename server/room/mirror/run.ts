import { STEPS_PER_SECOND } from "../../../shared/movement/units.ts";
import { RunState } from "../../../shared/protocol/state/run.ts";
import type { WorldState } from "../../../shared/protocol/state/world.ts";
import { isOver, timerSteps } from "../../game/daily/run.ts";
import type { World } from "../../game/state.ts";

export function fillRun(state: WorldState, { run, playSteps }: World): void {
  if (!run) return;
  state.run ??= new RunState();
  state.run.assign({
    started: run.startStep !== null,
    over: isOver(run),
    seconds: Math.floor(timerSteps(run, playSteps) / STEPS_PER_SECOND),
    floor: run.floor,
    rooms: run.rooms,
  });
}
