import type { Level } from "../../shared/content/levels/level.ts";
import type { Body } from "../../shared/movement/body.ts";
import type { Point } from "../../shared/movement/units.ts";
import type { Action } from "../../shared/protocol/actions.ts";
import { motionX, motionY } from "../../shared/protocol/motion.ts";
import type { GameState, MemberState } from "../../shared/protocol/state/game.ts";
import type { SheetState } from "../../shared/protocol/state/sheet.ts";
import type { StageState } from "../../shared/protocol/state/stage.ts";
import type { WorldState } from "../../shared/protocol/state/world.ts";
import type { RouteMap } from "./navigation/index.ts";

/** All that a bot knows: what a player's browser is sent. A GameSession is one. */
export interface Senses {
  readonly state: GameState | undefined;
  readonly member: MemberState | undefined;
  readonly sheet: SheetState | undefined;
  readonly stage: StageState | undefined;
  readonly level: Level | undefined;
  readonly body: Body | undefined;
}

/** All that a bot can do besides pressing buttons. It learns the outcome by looking. */
export interface Hands {
  act(action: Action): void;
  save(): void;
}

/** The senses of a bot whose hero stands in a level. */
export interface Situation {
  world: WorldState;
  members: GameState["members"];
  member: MemberState;
  sheet: SheetState;
  stage: StageState;
  level: Level;
  map: RouteMap;
  body: Body;
}

export const pointOf = ({ motion }: { motion: number }): Point => ({
  x: motionX(motion),
  y: motionY(motion),
});

/** The choice with the lowest finite cost. */
export function cheapest<Choice>(choices: Iterable<Choice>, costOf: (choice: Choice) => number) {
  let best: Choice | undefined;
  let bestCost = Infinity;
  for (const choice of choices) {
    const cost = costOf(choice);
    if (cost < bestCost) [best, bestCost] = [choice, cost];
  }
  return best;
}
