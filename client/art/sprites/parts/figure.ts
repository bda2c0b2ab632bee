import { outlined, type Picture, type Point, shift, stack, turn } from "../picture.ts";
import { aboveGround, point, points, type Ramp, stroke } from "../shapes.ts";
import type { Hand } from "../sprite.ts";

interface Limbs {
  readonly ramp: Ramp;
  readonly width: number;
  readonly endWidth?: number;
  /** The right-hand shoulder or hip; the other one mirrors it. */
  readonly root: string;
  /** The hand or foot, drawn around (0, 0). */
  readonly end: Picture;
}

/** The parts of anyone with a head and two arms, drawn as they are when standing. */
export interface Body {
  readonly head: Picture;
  readonly torso: Picture;
  readonly arms: Limbs;
  readonly legs?: Limbs;
  /** Size against the hero, for whom poses are written. */
  readonly scale?: number;
  /** Held upright in the hand, its grip at (0, 0). */
  readonly weapon?: Picture;
}

/** Arms are "elbow hand" from the shoulder. Legs are "knee foot" from the ground below the hip. */
export interface Pose {
  readonly torso?: string;
  /** On top of the torso's own move. */
  readonly head?: string;
  readonly leadArm?: string;
  readonly rearArm?: string;
  readonly leadLeg?: string;
  readonly rearLeg?: string;
  readonly weaponHand?: "lead" | "rear";
  readonly weaponQuarters?: number;
  /** Capes, tails and wings, which move with the torso. */
  readonly behind?: Picture;
}

const standing: Required<Pose> = {
  torso: "0,0",
  head: "0,0",
  leadArm: "1,3 3,3",
  rearArm: "-1,2 -1,4",
  leadLeg: "0,-4 0,-1",
  rearLeg: "0,-4 -1,-1",
  weaponHand: "lead",
  weaponQuarters: 0,
  behind: [],
};

/** Puts a body into a pose, outlined, and says where its weapon hand ended up. */
export function figure(body: Body, changes: Pose = {}): { picture: Picture; hand: Hand } {
  const pose = { ...standing, ...changes };
  const { arms, legs, scale = 1, weapon = [] } = body;
  const [lean, nod] = [point(pose.torso), point(pose.head)];
  const withTorso = (picture: Picture) => shift(picture, lean.x, lean.y);

  const limb = (limbs: Limbs, side: "lead" | "rear", path: string) => {
    const { x, y } = point(limbs.root);
    const root = { x: side === "lead" ? x : -x - (limbs.width % 2), y };
    const start = { x: root.x + lean.x, y: root.y + lean.y };
    const place = (joint: Point) =>
      limbs === arms
        ? { x: start.x + Math.round(joint.x * scale), y: start.y + Math.round(joint.y * scale) }
        : { x: root.x + Math.round(joint.x * scale), y: Math.round((joint.y + 1) * scale) - 1 };
    const joints = points(path).map(place);
    const tip = joints.at(-1) ?? start;
    const line = stroke(limbs.ramp, [start, ...joints], limbs.width, limbs.endWidth);
    return { tip, picture: aboveGround(stack(line, shift(limbs.end, tip.x, tip.y))) };
  };

  const leadArm = limb(arms, "lead", pose.leadArm);
  const rearArm = limb(arms, "rear", pose.rearArm);
  const leg = (side: "lead" | "rear") =>
    legs ? outlined(limb(legs, side, pose[`${side}Leg`]).picture) : [];
  const hand = (pose.weaponHand === "lead" ? leadArm : rearArm).tip;
  const head = shift(withTorso(body.head), nod.x, nod.y);
  const front = [withTorso(body.torso), rearArm.picture, head];
  const picture = stack(
    outlined(withTorso(pose.behind)),
    outlined(shift(turn(weapon, pose.weaponQuarters), hand.x, hand.y)),
    outlined(leadArm.picture),
    leg("lead"),
    leg("rear"),
    // Small bodies have no room for lines between these parts.
    ...(scale > 1 ? front : [stack(...front)]).map((part) => outlined(part)),
  );
  return { picture, hand: { ...hand, degrees: pose.weaponQuarters * 90 } };
}
