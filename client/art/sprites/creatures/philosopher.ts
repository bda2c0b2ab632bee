import type { Body } from "../parts/figure.ts";
import { bareArms, sandalledLegs } from "../parts/mortal.ts";
import { stroller } from "../parts/poses.ts";
import { draw } from "../picture.ts";
import { sprite } from "../sprite.ts";

const body: Body = {
  head: draw(
    -5,
    -25,
    `
    ...SSSSS..
    ..SSIISSS.
    GgGsSSSSSG
    .gGgSSSSS.
    wwvSwwSww.
    wvsSSkSSk.
    vwvsSSSSSs
    .vwwwwwww.
    ..vwwkkww.
    ...vwwwwv.
    ....vwwv..
    .....vv...`,
  ),
  torso: draw(
    -5,
    -15,
    `
    ..SSSbII..
    ..sSbIIi..
    ..sbIIii..
    ..bIIiIi..
    .bIIiIIij.
    .IIiIIiij.
    .IiIIiiIj.
    .iIIiiIIj.
    .IIIiIIij.
    .IIiIIIij.
    .IIiIIiij.
    .bbbbbbdd.`,
  ),
  arms: bareArms,
  legs: sandalledLegs,
  weapon: draw(0, -6, "nIIIIn .Ijji. .IIIi. .Ijji. .IIIi. nIIIIn"),
};

export const philosopher = sprite(stroller(body));
