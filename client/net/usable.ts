import type { Level } from "../../shared/content/levels/level.ts";
import type { Point } from "../../shared/movement/units.ts";
import { type Action, REACH } from "../../shared/protocol/actions.ts";
import { motionX, motionY } from "../../shared/protocol/motion.ts";
import type { SheetState } from "../../shared/protocol/state/sheet.ts";
import type { StageState } from "../../shared/protocol/state/stage.ts";

/** A shrine opens a menu, and sends nothing. */
export type UseAction =
  | { type: "useShrine"; id: string }
  | Extract<Action, { type: "enterDoor" | "talk" | "buyFromStall" | "pickUp" }>;

export interface Usable extends Point {
  action: UseAction;
}

interface Surroundings {
  level: Level | undefined;
  stage: StageState | undefined;
  sheet: SheetState | undefined;
  body: Point | undefined;
  memberId?: string;
}

/**
 * What the Use button would do. Items come late, so a pile on the floor never blocks a door, and
 * after them come those that the player dropped, most likely to make room for another. A shrine is last.
 */
export function nearestUsable({
  level,
  stage,
  sheet,
  body,
  memberId,
}: Surroundings): Usable | undefined {
  if (!level || !stage || !body) return undefined;
  let nearest: Usable | undefined;
  let nearestDistance = REACH;
  const consider = (type: UseAction["type"], id: string, x: number, y: number) => {
    const distance = Math.max(Math.abs(x - body.x), Math.abs(y - body.y));
    if (distance >= nearestDistance) return;
    nearestDistance = distance;
    nearest = { x, y, action: { type, id } };
  };
  for (const { id, x, y } of level.doors) consider("enterDoor", id, x, y);
  for (const { id, x, y } of level.stalls) {
    if (sheet?.stalls.get(id)?.inStock) consider("buyFromStall", id, x, y);
  }
  for (const [id, { motion }] of stage.npcs) consider("talk", id, motionX(motion), motionY(motion));
  for (const isOwn of [false, true]) {
    if (nearest) return nearest;
    for (const [id, { motion, droppedBy, owner }] of stage.pickups) {
      if (owner && owner !== memberId) continue;
      if (isOwn !== (droppedBy !== undefined && droppedBy === memberId)) continue;
      consider("pickUp", id, motionX(motion), motionY(motion));
    }
  }
  if (!nearest) for (const { id, x, y } of level.shrines) consider("useShrine", id, x, y);
  return nearest;
}
