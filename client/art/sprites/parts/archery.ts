import { draw, type Picture, stack } from "../picture.ts";
import { stroke } from "../shapes.ts";
import { once, still } from "../sprite.ts";
import { type Body, figure, type Pose } from "./figure.ts";
import { braced, flinching, telegraph } from "./poses.ts";

export const arrow = draw(-6, -1, "Rr.......w.. .rNNNNNNNWWW Rr.......v..");

const stave = stroke("Nnn", "-2,-7 0,-5 1,-2 1,2 0,5 -2,7", 2);

export const bow: Picture = stack(stroke("i", "-4,-7 -4,6"), stave);

const drawnBow = stack(stroke("i", "-3,-7 -7,0 -3,6"), stave, arrow);

/** Drawing, loosing and flinching, for a body that holds `bow`. */
export function archery(body: Body, common: Pose = {}) {
  const aim = { ...braced, ...common, leadArm: "3,0 7,0" };
  const drawn = figure(
    { ...body, weapon: drawnBow },
    { ...aim, torso: "-1,0", rearArm: "-3,0 3,0" },
  );
  return {
    windup: telegraph(drawn.picture, drawn.hand.x + 7, drawn.hand.y),
    attack: once(10, [
      figure(body, { ...aim, torso: "1,0", rearArm: "-3,0 -5,-2" }).picture,
      figure(body, { ...aim, rearArm: "-2,2 -4,2" }).picture,
    ]),
    hurt: still(figure(body, { ...flinching, ...common }).picture),
  };
}
