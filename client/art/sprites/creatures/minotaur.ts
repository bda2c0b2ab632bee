import { brawnyTorso, fist } from "../parts/brawn.ts";
import type { Body } from "../parts/figure.ts";
import { brawler, posed, running, stroller } from "../parts/poses.ts";
import { draw, stack } from "../picture.ts";
import { stroke } from "../shapes.ts";
import { loop, sprite } from "../sprite.ts";

const labrys = draw(
  -6,
  -21,
  `
  ..W...y...W..
  .Ww...n...wW.
  Wwv...n...vwW
  Wwvvu.n.uvvwW
  WwvvvuyuvvvwW
  WwvvvuyuvvvwW
  Wwvuu.n.uuvwW
  Wwu...n...uwW
  .Wv...n...vW.
  ..w...n...w..`,
);

const body: Body = {
  scale: 1.6,
  head: draw(
    -6,
    -39,
    `
    .I.............I.
    II.............II
    Ii.............iI
    Iii...mmmm....iiI
    .Iiijmmnmmm2jiiI.
    ..jjj2mm2m222jj..
    ..33222211122....
    .3z32kk2112kk....
    ..332ReE21eR2....
    ....32222111111..
    ....3222sSSSSSSs.
    ....3322sSkSSkSs.
    .....332zssysyzz.
    ......33.zzyzyz..
    ............Y....`,
  ),
  torso: brawnyTorso,
  arms: { ramp: "123", width: 6, endWidth: 4, root: "8,-22", end: fist },
  legs: {
    ramp: "223",
    width: 6,
    endWidth: 3,
    root: "4,-11",
    end: draw(-2, -2, "mmmm. hHhhh hhkhK"),
  },
  weapon: stack(stroke("n", "0,-12 0,6"), labrys),
};

const tail = { behind: stack(stroke("2", "-6,-13 -10,-11 -12,-8"), draw(-14, -8, ".mm mmm mm.")) };

export const minotaur = sprite(
  {
    ...brawler(body, tail),
    ...stroller(body, { ...tail, leadArm: "2,3 5,3" }),
    charge: loop(
      14,
      posed(body, running, { ...tail, head: "5,5", leadArm: "-2,2 -5,3", weaponQuarters: 3 }),
    ),
  },
  ["NnmRrq"],
);
