import { archery, bow } from "../parts/archery.ts";
import type { Body } from "../parts/figure.ts";
import { brawler, stroller } from "../parts/poses.ts";
import { draw, stack } from "../picture.ts";
import { polygon } from "../shapes.ts";
import { sprite } from "../sprite.ts";

const swordsman: Body = {
  head: draw(
    -4,
    -24,
    `
    ..IIIII..
    .IIIIIIIi
    iIIIIIIII
    iIIkkIkkI
    iIIk4Ik4I
    jiIIIkIIi
    .jjiIIII.
    ...IkIkI.
    ...jiii..`,
  ),
  torso: draw(
    -3,
    -15,
    `
    ..kj..
    iIIIIi
    kkkIkk
    iIIIIi
    kkkikk
    .iIIi.
    ..kj..
    122222
    2232.3
    3.3...`,
  ),
  arms: { ramp: "IIi", width: 1, root: "3,-14", end: draw(-1, -1, "II ii") },
  legs: { ramp: "IIi", width: 1, root: "1,-7", end: draw(0, 0, "IIi") },
  weapon: draw(-1, -12, ".W.. .Wv. .Wv. .W.. .Wv. .wv. .wn. .wv. .wv. .wv. yyoo .n.. .n.. .o.."),
};

const hood = draw(
  -7,
  -26,
  `
  ....111112..
  ..1112222222
  .11222333332
  1222233.....
  23.223......
  3..223......
  ...223......
  ...2233.....
  ...32233....
  ....3222....`,
);

const archer: Body = { ...swordsman, head: stack(swordsman.head, hood), weapon: bow };
const cloak = { behind: polygon("223", "-1,-16 -4,-16 -7,-7 -5,-8 -4,-6 -1,-9") };

export const skeleton = sprite(brawler(swordsman), ["rqmR"]);

export const rangedSkeleton = sprite(
  { ...stroller(archer, { ...cloak, leadArm: "2,3 5,3" }), ...archery(archer, cloak) },
  ["ctdc"],
);
