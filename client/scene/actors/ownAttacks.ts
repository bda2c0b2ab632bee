import { AREA_ATTACK, SPECIAL_ATTACK } from "../../../shared/content/items.ts";
import { Button } from "../../../shared/movement/buttons.ts";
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
    const ready = (foreseenStep: number, cooldownSteps: number) =>
      step >= Math.max(foreseenStep, sheet.asOfStep + cooldownSteps);
    if (buttons & Button.special && ready(this.specialReadyStep, sheet.specialCooldownSteps)) {
      this.specialReadyStep = step + SPECIAL_ATTACK.cooldownSteps;
      return AttackKind.special;
    }
    if (buttons & Button.area && ready(this.areaReadyStep, sheet.areaCooldownSteps)) {
      this.areaReadyStep = step + AREA_ATTACK.cooldownSteps;
      return AttackKind.area;
    }
    if (!(buttons & Button.attack) || step < this.basicReadyStep) return undefined;
    this.basicReadyStep = step + sheet.attackIntervalSteps;
    return AttackKind.basic;
  }
}
