import { flames } from "../parts/effects.ts";
import { telegraph } from "../parts/poses.ts";
import { onFourLegs, standingLegs, trottingLegs } from "../parts/quadruped.ts";
import { draw, outlined, type Picture, recolour, shift, stack } from "../picture.ts";
import { points, stroke } from "../shapes.ts";
import { loop, once, sprite, still } from "../sprite.ts";

const skull = draw(
  -5,
  -9,
  `
  .H...H........
  .Hq..Hh.......
  .HqhHHhh......
  HHhhhhhhh.....
  Hhhhkkhhh.....
  hhhhEFkHHHHHkk
  hhhhheEhhhhhhk
  Khhhhhhhhhhhh.`,
);
const snarling = stack(skull, draw(-5, -1, "KKhhkkWkWkkW.. .KKhhhhhhhh... ..KKKKKKK....."));
const gaping = stack(
  skull,
  draw(
    -5,
    -1,
    `
    KKhhqqWqW..W..
    KKhqqqq.......
    .KhqrRRr......
    .KKhqqWrRW....
    ..KKhhhhhh....
    ....KKKKK.....`,
  ),
);
const collar = draw(-8, -6, "..rr w.rq .wrq ..rq ..rq wwrq ..rq ..rr .w.r");

const hound = {
  hips: "-10,-12 8,-12 -15,-12 2,-12",
  ramps: ["KKK", "hhK"],
  width: 8,
  foot: draw(-2, -1, "Hhhhh. hhIhIh"),
} as const;

/** Heads are placed from the back one to the front one. */
function beast(heads: string, face: Picture, legs: readonly string[], step: number): Picture {
  const places = points(heads);
  const trunk = stack(
    stroke("HhK", "-17,-16 -22,-19 -23,-24", 4, 2),
    draw(-14, -25, "..........e... ......e..eE..e ..e..eE.eEE.eE .eE.eEEeeEEeEE eEEeeEEeEEEeEE"),
    ...places.map((head) =>
      stroke(
        "HhK",
        [
          { x: 2, y: -17 },
          { x: head.x - 3, y: head.y - 1 },
        ],
        8,
      ),
    ),
    stroke("HhK", "-14,-15 -7,-15 2,-15", 10, 15),
    draw(-8, -16, "K..K.. K..K.. .K..K. .K..K."),
  );
  return stack(
    recolour(onFourLegs(hound, trunk, legs), "H", "v"),
    shift(flames[step % flames.length] ?? [], -23, -23),
    ...places.map(({ x, y }) => shift(outlined(stack(collar, recolour(face, "HhK", "vHh"))), x, y)),
  );
}

const swaying = [
  "4,-28 16,-22 11,-11",
  "4,-29 16,-21 11,-11",
  "4,-28 16,-21 11,-12",
  "4,-27 16,-22 11,-12",
];
const crouched = ["-3,-6 -1,-1", "2,-6 4,-1", "-3,-6 -2,-1", "2,-6 4,-1"];

export const cerberus = sprite({
  idle: loop(
    6,
    swaying.map((heads, step) => beast(heads, snarling, standingLegs, step)),
  ),
  move: loop(
    10,
    trottingLegs.map((legs, step) => beast(swaying[step % 3] ?? "", snarling, legs, step)),
  ),
  windup: telegraph(beast("-2,-32 11,-28 7,-15", gaping, crouched, 0), 23, -24),
  attack: once(12, [
    beast("12,-29 23,-20 17,-8", gaping, crouched, 1),
    beast("14,-26 25,-18 19,-7", snarling, crouched, 2),
    beast("8,-27 19,-21 14,-10", snarling, standingLegs, 3),
  ]),
  hurt: still(beast("-1,-27 11,-24 7,-12", gaping, standingLegs, 0)),
});
