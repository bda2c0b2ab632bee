import { ENEMIES } from "../../shared/content/enemies/index.ts";
import { AREA_ATTACK, FISTS, SPECIAL_ATTACK, WEAPONS } from "../../shared/content/items.ts";
import { HERO_HEIGHT } from "../../shared/movement/body.ts";
import { Button } from "../../shared/movement/buttons.ts";
import { type Grid, Tile, tileAt } from "../../shared/movement/grid.ts";
import { distanceBetween, type Point, TILE, tileOf } from "../../shared/movement/units.ts";
import { motionPose } from "../../shared/protocol/motion.ts";
import type { EnemyState } from "../../shared/protocol/state/stage.ts";
import { bestWeaponSlot } from "./pack.ts";
import { pointOf, type Situation } from "./senses.ts";

const THROWING_RANGE = 8 * TILE;
const NEAR_SHOT = 4 * TILE;
const HALF_TURN = 128;

/** How to hit one enemy from where the hero stands. */
export interface Strike {
  /** The weapon to have in hand; 0 for fists. */
  slot: number;
  buttons: number;
  facing: number;
}

/** Nothing, if the hero has to come nearer first. */
export function strikeAt(situation: Situation, foe: EnemyState): Strike | undefined {
  const { body, sheet, level, map } = situation;
  if (foe.boss && !body.penned) return undefined;
  const kind = ENEMIES.get(foe.kind);
  const at = pointOf(foe);
  const gap = Math.abs(at.x - body.x) - (kind?.halfWidth ?? 0);
  const facing = Math.abs(at.x - body.x) < TILE / 4 ? body.facing : Math.sign(at.x - body.x);
  const isLevel = at.y > body.y - HERO_HEIGHT && at.y - (kind?.height ?? 0) < body.y;
  const meleeSlot = bestWeaponSlot(sheet, false);
  if (isLevel && gap < (meleeSlot ? WEAPONS.SWORD : FISTS).reach[0] - TILE / 4) {
    const special = sheet.specialCooldownSteps === 0 && gap < SPECIAL_ATTACK.reach;
    const area = sheet.areaCooldownSteps === 0 && gap < AREA_ATTACK.reach;
    const extra = (special ? Button.special : area ? Button.area : 0) & ~body.held;
    return { slot: meleeSlot, buttons: Button.attack | extra, facing };
  }
  const slot = bestWeaponSlot(sheet, true);
  const isAloof = kind?.gait === "fly" || map.stepsBetween(body, at) > 120;
  const isInView =
    distanceBetween(body, at) < THROWING_RANGE && Math.abs(at.y - body.y) < gap + TILE;
  const canShoot = slot > 0 && isAloof && isInView && isClearBetween(level.grid, body, at);
  return canShoot ? { slot, buttons: Button.attack, facing } : undefined;
}

function isClearBetween(grid: Grid, from: Point, to: Point): boolean {
  const samples = Math.ceil((2 * distanceBetween(from, to)) / TILE);
  for (let sample = 1; sample < samples; sample++) {
    const x = from.x + ((to.x - from.x) * sample) / samples;
    const y = from.y + ((to.y - from.y) * sample) / samples - HERO_HEIGHT / 2;
    if (tileAt(grid, tileOf(x), tileOf(y)) & Tile.solid) return false;
  }
  return true;
}

/** Whether a shot is on its way, low enough for a jump to get over. */
export function shouldJump({ body, stage }: Situation): boolean {
  for (const shot of stage.shots.values()) {
    const at = pointOf(shot);
    const fliesRight = Math.cos((motionPose(shot.motion) * Math.PI) / HALF_TURN) > 0;
    const isComing = fliesRight === at.x < body.x && Math.abs(at.x - body.x) < NEAR_SHOT;
    if (!shot.owner && isComing && Math.abs(at.y + TILE / 2 - body.y) < TILE) return true;
  }
  return false;
}
