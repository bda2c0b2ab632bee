import { AREA_ATTACK, SPECIAL_ATTACK } from "../../../shared/content/items.ts";
import { chooseAttack } from "../../../shared/movement/aim.ts";
import type { SheetState } from "../../../shared/protocol/state/sheet.ts";
import { AttackKind } from "../../../shared/protocol/state/stage.ts";

type Timings = Pick<
  SheetState,
  "asOfStep" | "attackIntervalSteps" | "specialCooldownSteps" | "areaCooldownSteps"
>;

/** Foresees the player's attacks from the buttons, so that they show before the server answers. */
export class OwnAttacks {
  // Until the server's own cooldowns arrive, these are all that stops a second attack.
  private basicReadyStep = 0;
  private specialReadyStep = 0;
  private areaReadyStep = 0;

  /** The AttackKind that the buttons start on this step, if any. */
  started(step: number, buttons: number, sheet: Timings): number | undefined {
    const kind = chooseAttack(
      buttons,
      this.basicReadyStep - step,
      Math.max(this.specialReadyStep, sheet.asOfStep + sheet.specialCooldownSteps) - step,
      Math.max(this.areaReadyStep, sheet.asOfStep + sheet.areaCooldownSteps) - step,
    );
    if (kind === AttackKind.special) this.specialReadyStep = step + SPECIAL_ATTACK.cooldownSteps;
    else if (kind === AttackKind.area) this.areaReadyStep = step + AREA_ATTACK.cooldownSteps;
    else if (kind === AttackKind.basic) this.basicReadyStep = step + sheet.attackIntervalSteps;
    return kind;
  }
}
