import { draw, mirror, outlined, type Picture, shift, stack, symmetric } from "../picture.ts";
import { aboveGround, oval, polygon, stroke } from "../shapes.ts";
import { loop, sprite } from "../sprite.ts";

const shoulders = aboveGround(
  stack(
    oval("Oax", -31, -20, 62, 44),
    symmetric(stroke("x", "-21,-9 -19,-4 -19,-1")),
    symmetric(stroke("x", "-15,-7 -7,-4 -2,-5")),
    outlined(stroke("Nnm", "-21,-15 -8,2", 6), "m"),
    draw(-19, -11, "Yy yo"),
  ),
);

const ear = stack(
  polygon("Oax", "-18,-39 -25,-44 -24,-34 -18,-28"),
  stroke("x", "-22,-39 -20,-33", 2),
);
const head = stack(
  outlined(stack(symmetric(ear), draw(-25, -31, ".YY. Y..y Y..o .yo."))),
  outlined(
    stack(
      stroke("Oax", "0,-38 0,-29", 36),
      oval("Oax", -19, -32, 38, 23).filter(({ y }) => y > -25),
    ),
  ),
  outlined(
    stack(polygon("Iij", "-4,-53 -2,-59 2,-63 2,-58 3,-53", 2), stroke("j", "-2,-56 1,-56")),
  ),
  draw(-13, -52, "...OOO ..OO.. .OO... OO.... O....."),
  draw(9, -50, "x... .xO. xx.. .Ox."),
  symmetric(stroke("x", "-8,-27 -11,-24 -13,-20")),
  draw(-5, -30, "...OOOa... ..OOOaax.. .OOaaaaax. Oakkaakkxx .xxxxxxxx."),
);

const brow = (path: string) => symmetric(stroke("nmm", path, 3));
const tusks = (top: number) => symmetric(outlined(draw(-10, top, "I.. II. IIi IIi Iij"), "x"));
const shutMouth = stack(
  symmetric(stroke("k", "-12,-17 -9,-19 -1,-19")),
  stroke("O", "-6,-17 5,-17"),
  tusks(-24),
);

function openEye(iris: string, glance: number, pupil: number): Picture {
  return stack(
    outlined(oval("wWw", -10, -44, 20, 13)),
    oval(iris, glance - 4, -42, 8, 9),
    oval("k", glance - pupil / 2, -40, pupil, 5),
    draw(glance - 2, -41, "WW W."),
  );
}

const shutEye = stack(
  outlined(oval("Oaa", -10, -44, 20, 12), "x"),
  symmetric(
    stack(stroke("k", "-10,-37 -6,-34 -1,-33", 2), draw(-9, -34, "k...... ...k... ......k")),
  ),
);
const snore = outlined(draw(0, 0, "WWWWW ...W. ..W.. .W... WWWWW"));
const maw = stack(
  outlined(oval("kqq", -12, -24, 24, 16)),
  oval("Rrr", -6, -15, 12, 6),
  symmetric(draw(-8, -23, "II.II.II Ii.Ii.Ii")),
  tusks(-16),
);
const vein = draw(-9, -39, "R.. .RR R..");

const bust = (drop: number, ...face: Picture[]) =>
  stack(outlined(shoulders), shift(stack(head, ...face), 0, drop));

export const cyclopsBust = sprite({
  idle: loop(
    2,
    [0, 1].map((breath) =>
      stack(
        bust(2 + breath, shutEye, brow("-12,-44 -7,-47 -1,-47"), shutMouth),
        shift(snore, 20 + 4 * breath, -54 - 7 * breath),
      ),
    ),
  ),
  watching: loop(
    3,
    [0, -4, 0, 4].map((glance) =>
      bust(0, openEye("Eer", glance, 4), brow("-13,-46 -8,-47 -1,-45"), shutMouth),
    ),
  ),
  roaring: loop(
    12,
    [0, 1].map((shake) =>
      bust(shake - 1, openEye("Rrq", 0, 2), vein, mirror(vein), brow("-13,-49 -8,-46 -1,-42"), maw),
    ),
  ),
});
