import { type Picture, shift, stack } from "../picture.ts";
import { loop, once, still } from "../sprite.ts";
import { glint, slash } from "./effects.ts";
import { type Body, figure, type Pose } from "./figure.ts";

export const breathing: readonly Pose[] = [{}, {}, { torso: "0,1" }, { torso: "0,1" }];

/** One leg's six positions; the other leg is half a cycle on. */
function gait(legs: readonly string[], bobs: readonly string[], arms: readonly string[]): Pose[] {
  return legs.map((leadLeg, step) => ({
    leadLeg,
    rearLeg: legs[(step + 3) % 6] ?? leadLeg,
    torso: bobs[step % 3] ?? "0,0",
    rearArm: arms[step] ?? "0,4",
  }));
}

const walking = gait(
  ["1,-4 2,-1", "1,-4 0,-1", "0,-4 -1,-1", "-1,-4 -3,-1", "0,-4 -2,-2", "2,-5 1,-2"],
  ["0,1", "0,0", "0,0"],
  ["0,2 1,4", "-1,2 0,4", "-1,2 -1,4", "-2,2 -2,4", "-1,2 -1,4", "-1,2 0,4"],
);

export const running = gait(
  ["2,-4 4,-1", "1,-3 0,-1", "-2,-4 -4,-2", "-2,-4 -5,-5", "1,-4 -2,-3", "4,-6 3,-3"],
  ["1,0", "1,1", "1,-1"],
  ["0,3 3,3", "-1,3 1,3", "-3,1 -3,3", "-3,1 -4,3", "-2,2 -1,4", "0,3 3,2"],
);

export const braced: Pose = { leadLeg: "2,-4 2,-1", rearLeg: "-1,-4 -3,-1" };

const rearingBack: Pose = {
  ...braced,
  torso: "-2,0",
  head: "-1,0",
  leadArm: "2,1 5,0",
  rearArm: "-4,-1 -5,-5",
  weaponHand: "rear",
};

export const lunging: Pose = {
  torso: "2,1",
  head: "1,0",
  leadArm: "3,1 5,1",
  rearArm: "-3,1 -4,3",
  leadLeg: "4,-4 4,-1",
  rearLeg: "-1,-3 -4,-1",
  weaponQuarters: 1,
};

export const flinching: Pose = {
  torso: "-2,0",
  head: "-2,0",
  leadArm: "2,0 4,-2",
  rearArm: "-3,0 -4,-2",
  leadLeg: "2,-5 3,-2",
};

/** Trembles under a flashing glint: the one warning that every attack gives. */
export function telegraph(picture: Picture, glintX: number, glintY: number) {
  return loop(
    12,
    glint.map((flash, step) => stack(shift(picture, -(step % 2), 0), shift(flash, glintX, glintY))),
  );
}

export function posed(body: Body, poses: readonly Pose[], common: Pose = {}): Picture[] {
  return poses.map((pose) => figure(body, { ...pose, ...common }).picture);
}

/** Standing and walking. */
export function stroller(body: Body, common: Pose = {}) {
  return {
    idle: loop(4, posed(body, breathing, common)),
    move: loop(9, posed(body, walking, common)),
  };
}

/** Everything a body needs to walk up to the hero and swing its weapon. */
export function brawler(body: Body, common: Pose = {}) {
  const raised = figure(body, { ...common, ...rearingBack });
  const swung = figure(body, { ...common, ...lunging });
  const radius = Math.round(12 * (body.scale ?? 1));
  const trail = shift(slash(radius), swung.hand.x, swung.hand.y);
  return {
    ...stroller(body, common),
    windup: telegraph(raised.picture, raised.hand.x, raised.hand.y - radius),
    attack: once(12, [
      stack(trail, swung.picture),
      swung.picture,
      figure(body, { ...common, ...lunging, torso: "1,1", leadArm: "2,2 4,3" }).picture,
    ]),
    hurt: still(figure(body, { ...common, ...flinching }).picture),
  };
}
