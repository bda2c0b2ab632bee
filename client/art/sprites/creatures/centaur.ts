import { archery, bow } from "../parts/archery.ts";
import type { Body } from "../parts/figure.ts";
import { breathing, posed } from "../parts/poses.ts";
import {
  gallopingLegs,
  onFourLegs,
  pawing,
  planted,
  standingLegs,
  trottingLegs,
} from "../parts/quadruped.ts";
import { draw, type Picture, shift, stack } from "../picture.ts";
import { stroke } from "../shapes.ts";
import { type Animation, loop, repainted, sprite } from "../sprite.ts";

const rider: Body = {
  head: draw(
    -6,
    -35,
    `
    ....mnnnm..
    ..mmnmmmmm.
    .rrRRRRRRr.
    rqmmmSSSSS.
    q.mmsSkSSk.
    .mmmsSkSSk.
    .mmmmsSSSSs
    mm..mmmmmm.
    .....mnkkm.
    ......mmm..`,
  ),
  torso: draw(
    -4,
    -26,
    `
    .SSSSSn.
    SSSSSnms
    sSSSnmSs
    szznmzzs
    .snmSSs.
    .nmSzSs.
    .msSSSs.
    .zsSzSz.
    yYYYYyyo`,
  ),
  arms: { ramp: "Ssz", width: 3, root: "4,-24", end: draw(-1, -1, "SS ss") },
  weapon: bow,
};

const horse = {
  hips: "-7,-12 8,-12 -10,-12 5,-12",
  ramps: ["nmm", "nnm"],
  width: 5,
  foot: draw(-1, -2, "Ii. ii. hhK"),
} as const;

function mounted(upper: Picture, legs: readonly string[], swish = 0): Picture {
  const trunk = stack(
    stroke("hKK", `-13,-17 -17,-16 ${-18 - swish},-11 ${-18 - 2 * swish},${-6 - swish}`, 4, 2),
    stroke("Nnm", "-9,-14 -2,-13 5,-14", 10),
    draw(-6, -19, "RRRRRrr rrrrrrq rrrrrrq rrrrrrq YyYyYyo"),
  );
  return stack(
    onFourLegs(horse, trunk, legs),
    shift(upper, 5, 0).filter(({ y, ink }) => y !== -17 || ink !== "k"),
  );
}

const holdingBow = { leadArm: "2,3 5,3" };
const resting = posed(rider, breathing, holdingBow);
const [leaning = []] = posed(rider, [{ torso: "1,1", head: "2,0" }], holdingBow);
const shooting = archery(rider);
const rearing = [planted, pawing, planted, "5,-10 3,-6"];

function onHorse(animation: Animation, legs: readonly string[]): Animation {
  const frames = animation.frames.map(({ picture }) => ({ picture: mounted(picture, legs) }));
  return { ...animation, frames };
}

export const centaur = sprite({
  idle: loop(
    4,
    resting.map((upper, step) => mounted(upper, standingLegs, step >> 1)),
  ),
  move: loop(
    10,
    trottingLegs.map((legs, step) => mounted(resting[step % 3] ?? [], legs, 1)),
  ),
  charge: loop(
    16,
    gallopingLegs.map((legs, step) => shift(mounted(leaning, legs, 2), 0, step % 3 ? 0 : -1)),
  ),
  windup: onHorse(shooting.windup, rearing),
  attack: onHorse(shooting.attack, standingLegs),
  hurt: onHorse(shooting.hurt, rearing),
});

/** A white coat and mane, under a green cloth. */
export const nessus = repainted(centaur, "NnmRrq", "WwvGgf");
