import { arrow } from "./parts/archery.ts";
import { flames } from "./parts/effects.ts";
import { draw, outlined, type Picture, recolour, shift, stack, turn } from "./picture.ts";
import { oval, polygon, stroke } from "./shapes.ts";
import { loop, sprite } from "./sprite.ts";

/** Shots fly to the right and are anchored at their middle. Light is edged in its own colour. */
function shot(frames: readonly Picture[], edge?: string) {
  return sprite({
    idle: loop(
      14,
      frames.map((frame) => outlined(frame, edge)),
    ),
  });
}

const spinning = (picture: Picture) => [0, 1, 2, 3].map((quarters) => turn(picture, quarters));
const comets = flames.map((flame) => shift(turn(flame, 3), 4, 0));

const rock = stack(
  polygon("wvu", "-2,-5 2,-5 4,-2 4,2 1,4 -3,4 -5,1 -5,-2", 2),
  draw(-2, -2, "u... .u.w .... uu.."),
);
const eye = draw(-5, -3, "...YYYY... .YYWggWYY. YWWgkkgWWY YWWgkkgWWY .YYWggWYY. ...YYYY...");
const ripple = (x: number) => stroke("G", `${x + 1},-3 ${x},-1 ${x},0 ${x + 1},2`);
const wave = (crest: number) =>
  stack(
    polygon("FEe", `-9,5 -3,2 0,-2 -1,${crest} 4,-3 6,1 6,5`),
    polygon("WFF", "-2,5 2,1 3,-2 5,1 5,5"),
    draw(-7, crest + 2, "..E ... E.."),
  );

export const shots = {
  "shot-arrow": shot([arrow]),
  "shot-dagger": shot(spinning(draw(-5, -2, "...Y...... NNNYWWWWWW nnnywwvv.. ...o......"))),
  "shot-feather": shot([
    draw(-6, -2, ".cCC.CC..... ..cCCCCCC... WWWWWWWWWWWW ..tcccccc... .ttt.tt....."),
  ]),
  "shot-rock": shot(spinning(rock)),
  "shot-laser": shot(
    [2, 4].map((width) => stack(stroke("R", "-9,0 9,0", width), stroke("W", "-6,0 9,0", 2))),
    "r",
  ),
  "shot-gaze": shot(
    [-8, -10].map((x) => stack(eye, ripple(x))),
    "f",
  ),
  "shot-lightning": shot(
    ["-12,0 -7,-3 -5,2 1,-3 3,3 7,-1 12,0", "-12,1 -8,3 -4,-3 -1,3 4,-3 7,2 12,0"].map((path) =>
      stroke("WWY", path, 2),
    ),
    "b",
  ),
  "shot-fireball": shot(comets, "q"),
  "shot-poison": shot(
    ["G.. ... .g.", "..g ... G.."].map((drips) =>
      stack(oval("Ggf", -4, -4, 8, 8), draw(-2, -2, "WG.. G... ..p. .p.."), draw(-9, -2, drips)),
    ),
  ),
  "shot-shockwave": shot([wave(-7), wave(-5)], "q"),
  "shot-Bird": shot([draw(-4, -1, "bBBBB... .CCCWWWW bbbbb...")]),
  "shot-Bat": shot(
    [
      ".....P. ..p...P p..P..W p..P..W ..p...P .....P.",
      "....P.. .p...P. ..P..W. ..P..W. .p...P. ....P..",
    ].map((rows) => draw(-4, -3, rows)),
    "l",
  ),
  "shot-Spirit": shot(
    comets.map((comet) => recolour(comet, "eEF", "tcC")),
    "d",
  ),
};
