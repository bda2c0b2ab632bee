import { type Body, figure } from "../parts/figure.ts";
import { bareArms } from "../parts/mortal.ts";
import { braced, lunging, stroller, telegraph } from "../parts/poses.ts";
import { draw } from "../picture.ts";
import { once, sprite } from "../sprite.ts";

const body: Body = {
  head: draw(
    -7,
    -27,
    `
    ..IIIi...Ii.
    .Ii.iIi.I.Ii
    .i...iIj..ij
    ....nNijnNn.
    ...nNnnnNnnn
    S..nnnSnSSn.
    sSSnnSSkSSk.
    .zssnSSkSSk.
    ...nnsRSSSSs
    ....nsSzzzS.
    ......ssnn..
    ........nm..
    ........m...`,
  ),
  torso: draw(
    -4,
    -15,
    "..sSSs.. .SSSSSs. .sSSnSs. .zsSSSs. ..sSzs.. .GgGgGg. nNNnNNnm nNnnnnnm mnm.mnm.",
  ),
  arms: bareArms,
  legs: { ramp: "Nnm", width: 4, endWidth: 1, root: "2,-7", end: draw(-1, -1, ".n. hHh") },
  weapon: draw(0, -4, "YyYy YyYy nnnn YyY. Yy.. Y..."),
};

const tail = { behind: draw(-8, -11, "I... IN.. .Nnn ..nn") };
const headDown = { ...tail, leadArm: "-1,2 -3,3", rearArm: "-3,0 -5,1" };

export const satyr = sprite({
  ...stroller(body, tail),
  windup: telegraph(
    figure(body, { ...braced, ...headDown, torso: "-2,1", head: "2,2" }).picture,
    8,
    -23,
  ),
  attack: once(
    10,
    ["5,4", "3,2"].map((head) => figure(body, { ...lunging, ...headDown, head }).picture),
  ),
});
