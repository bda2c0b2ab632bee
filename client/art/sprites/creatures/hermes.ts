import type { Body } from "../parts/figure.ts";
import { bareArms, sandalledLegs } from "../parts/mortal.ts";
import { stroller } from "../parts/poses.ts";
import { draw, stack } from "../picture.ts";
import { block, polygon } from "../shapes.ts";
import { sprite } from "../sprite.ts";

const body: Body = {
  head: draw(
    -9,
    -28,
    `
    W..............
    WWW.........W..
    wWWW.......WW..
    .wWWW.YYYy.Ww..
    .vwWWYWYyyyw...
    ..vwwYYyyyyo...
    ...YYYYYYyyyyo.
    .....nNNSSNS...
    ....nNnSkSSk...
    ....nnsSkSSk...
    .....nsSSSSS...
    ......sSzzS....
    .......sss.....`,
  ),
  torso: draw(
    -4,
    -15,
    ".cccYcc. .tWWWWw. .wWWWnw. .wWWnWw. .vwnWww. .yYYYyo. .wWWwWw. wWWwWWww cc.cc.ct",
  ),
  arms: bareArms,
  legs: { ...sandalledLegs, end: draw(-4, -3, "W..... wWW... ..wYy. ...yyY") },
  weapon: draw(
    -3,
    -15,
    "WW.Y.WW .wWyWw. ...y... .GgygG. .g.y.g. ..gyg.. ..Gy... ...yG.. ..gy... ...y... ...y... ...y... ...y... ...y... ...y... ...y... ...y... ...y... ...o...",
  ),
};

const wares = stack(polygon("cct", "-1,-15 -5,-15 -9,-6 -2,-6"), block("Nnm", -9, -9, 5, 5));

export const hermes = sprite(stroller(body, { behind: wares, leadArm: "2,3 6,3" }));
