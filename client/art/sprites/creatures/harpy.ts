import { telegraph } from "../parts/poses.ts";
import { draw, mirror, outlined, type Picture, recolour, shift, stack } from "../picture.ts";
import { loop, once, sprite, still } from "../sprite.ts";

const raised = draw(
  -14,
  -25,
  `
  1...........
  211.........
  .2211.......
  2122211.....
  .2222221....
  321222221...
  .33222221...
  3.2222221...
  .332232221..
  ..33322221..
  ...3.332221.
  .....3.3222.
  ........332.`,
);
const level = draw(
  -16,
  -16,
  `
  ....111111....
  .111222222111.
  12222222222222
  .2232232232222
  23.23.2323323.
  3..3..3.3.3...`,
);
const lowered = draw(
  -12,
  -14,
  `
  .....11111
  ...1122222
  ..12222223
  .12222323.
  .2232233..
  1232323...
  23.23.....
  23.3......
  3.........`,
);

const head = draw(
  -5,
  -21,
  `
  4..4445...
  .44555554.
  455555555.
  .5565SSS5.
  5565SkSSk.
  .565SrSSr.
  566.sSSSS.
  .6...skks.`,
);
const trunk = draw(
  -5,
  -13,
  `
  ...sSSs..
  ..211211.
  ..212212.
  ..322223.
  ...sSSs..
  ..212212.
  .1222222.
  2232.232.
  33.3..3..`,
);
const tucked = draw(-3, -4, ".y..y. .y..y. yYYyYY o.oo.o");
const thrust = draw(0, -7, "......YW ..yyyY.. ......YW ...YW... yyY..... ...YW...");

function flying(wing: Picture, talons: Picture, lean = 0, bob = 0): Picture {
  const farWing = recolour(mirror(wing), "12", "23");
  const body = stack(talons, trunk, shift(head, lean, 0));
  return shift(stack(outlined(stack(farWing, wing)), outlined(body)), 0, bob);
}

const flapping = (lean: number) => [
  flying(raised, tucked, lean, 1),
  flying(level, tucked, lean),
  flying(lowered, tucked, lean, -1),
  flying(level, tucked, lean, -1),
];

const animations = {
  idle: loop(7, flapping(0)),
  move: loop(11, flapping(1)),
  windup: telegraph(flying(raised, thrust, -1, -2), 10, -9),
  attack: once(10, [
    shift(flying(lowered, thrust, 2), 3, 1),
    shift(flying(level, thrust, 1), 2, 0),
  ]),
  hurt: still(shift(flying(lowered, thrust, -2), -2, 0)),
};

export const harpy = sprite(animations, ["PplRrq"]);
export const rangedHarpy = sprite(animations, ["CctWwv"]);
