import { draw, outlined, shift, stack } from "../picture.ts";
import { loop, sprite } from "../sprite.ts";

const shell = draw(
  -7,
  -10,
  `
  ...GGGGg...
  ..GGfGggf..
  .GGgfgggfg.
  .fffYfffYf.
  GGgfGGgfGgf
  Gggfgggfggf
  YYyYYyYYyyo`,
);
const head = draw(3, -8, "..OOO. .OOkOO .OOOOO OOaaa. aa....");
const foot = draw(0, -3, "Oa. Oa. OOa");

const plodding = (nod: number, step: number) =>
  outlined(
    stack(
      shift(foot, step - 5, 0),
      shift(foot, -step, 0),
      draw(-8, -4, "Oa"),
      shift(head, 0, nod),
      shell,
    ),
  );

export const tortoise = sprite({
  idle: loop(2, [plodding(0, 0), plodding(-1, 0)]),
  move: loop(5, [plodding(0, -1), plodding(0, 0), plodding(1, 1), plodding(0, 0)]),
});
