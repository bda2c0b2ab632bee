// Gets out of the way in an arena, by playing short runs, jumps and dashes on a copy of the body.
import { type Body, Mode, touchesHazard } from "../../shared/movement/body.ts";
import { Button } from "../../shared/movement/buttons.ts";
import { stepBody } from "../../shared/movement/stepBody.ts";
import { type Point, TILE } from "../../shared/movement/units.ts";
import { cheapest, type Situation } from "./senses.ts";
import { Lookout, type Threat, touchesThreat } from "./threats.ts";

const FORESIGHT_STEPS = 42;
const JUMP_STEPS = 20;
const HIT_COST = 1000;

/** The buttons for each step from now. */
type Course = (body: Body, ahead: number) => number;

interface Dodge {
  buttonsAt(step: number): number;
  /** Of two that are safe, the one with less of this, and that ends nearer the foe, is taken. */
  effort: number;
}

const during = (from: number, steps: number, buttons: number) => (step: number) =>
  step >= from && step < from + steps ? buttons : 0;

const RUNS = [
  during(0, 0, 0),
  ...[Button.left, Button.right].flatMap((side) =>
    [9, 18, 99].map((steps) => during(0, steps, side)),
  ),
];

const FEATS: readonly Dodge[] = [
  { effort: 0, buttonsAt: () => 0 },
  { effort: 2, buttonsAt: during(15, JUMP_STEPS, Button.jump) },
  { effort: 3, buttonsAt: during(0, JUMP_STEPS, Button.jump) },
  {
    effort: 5,
    buttonsAt: (step) => (step === JUMP_STEPS ? 0 : during(0, 2 * JUMP_STEPS, Button.jump)(step)),
  },
  { effort: 6, buttonsAt: during(0, 6, Button.dash) },
];

const DODGES: readonly Dodge[] = FEATS.flatMap(({ effort, buttonsAt }) =>
  RUNS.map((run) => ({ effort, buttonsAt: (step: number) => run(step) | buttonsAt(step) })),
);

export class Dodger {
  private readonly lookout = new Lookout();
  private threats: Threat[] = [];
  private dodge: Dodge | undefined;
  private startStep = 0;

  /** Undefined while there is nothing to dodge. */
  buttonsAt(step: number): number | undefined {
    return this.dodge?.buttonsAt(step - this.startStep);
  }

  /** Leaves the bot to its own course for as long as that is safe. */
  reconsider(situation: Situation, step: number, ownCourse: Course, foe: Point | undefined): void {
    const { body } = situation;
    const { dodge: last, startStep } = this;
    this.dodge = undefined;
    this.threats = body.penned ? this.lookout.threatsAt(situation, step) : [];
    if (this.threats.length === 0 || this.rehearse(situation, step, ownCourse).cost === 0) return;

    const costOf = (dodge: Dodge, doneSteps: number) => {
      const { cost, end } = this.rehearse(situation, step, (_, ahead) =>
        dodge.buttonsAt(doneSteps + ahead),
      );
      return cost + (doneSteps ? 0 : dodge.effort) + Math.abs(end.x - (foe ?? body).x) / TILE;
    };
    if (last && costOf(last, step - startStep) < HIT_COST) {
      this.dodge = last;
      return;
    }
    this.dodge = cheapest(DODGES, (dodge) => costOf(dodge, 0));
    this.startStep = step;
  }

  /** A later hit costs less, because there may yet be a way out of it. */
  private rehearse({ body, level }: Situation, step: number, course: Course) {
    const end = { ...body };
    for (let ahead = 0; ahead < FORESIGHT_STEPS; ahead++) {
      stepBody(end, course(end, ahead), level.grid);
      const isStruck =
        end.mode !== Mode.dash &&
        this.threats.some((threat) => touchesThreat(threat, end, step + ahead));
      if (isStruck || touchesHazard(level.grid, end))
        return { end, cost: HIT_COST + 10 * (FORESIGHT_STEPS - ahead) };
    }
    return { end, cost: 0 };
  }
}
