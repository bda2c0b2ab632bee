import { spearman } from "../creatures/hero.ts";
import { flames } from "../parts/effects.ts";
import { draw, outlined, recolour, shift, stack, symmetric } from "../picture.ts";
import { block, polygon } from "../shapes.ts";
import { loop, sprite, still } from "../sprite.ts";
import { courses, meander } from "./masonry.ts";
import { scenery } from "./scenery.ts";

const torchStand = outlined(
  stack(
    courses(-1, -11, "yo", 11),
    draw(-4, -14, "YYYYyyyo .yyyyoo. ..oooo.."),
    draw(-3, -2, ".Yyyo. Yo..yo"),
  ),
);

const banner = (sway: number) =>
  outlined(
    stack(
      polygon(
        "rrq",
        `-5,-27 4,-27 4,-10 ${4 + sway},-2 ${sway},-6 ${sway - 1},-6 ${sway - 5},-2 -5,-10`,
      ),
      draw(-7, -28, "Y............Y yYYYYYYyyyyyyo"),
      draw(-3, -22, "..YY.. .Y..y. Y....y Y....y Y....y .Y..y. YY..yy"),
      courses(-5, -12, "YyYyYyYyYo", 1),
    ),
  );

export const furnishings = {
  torch: sprite({
    idle: loop(
      9,
      flames.map((flame) => stack(outlined(shift(flame, 0, -14), "q"), torchStand)),
    ),
  }),
  banner: sprite({ idle: loop(3, [0, 1, 0, -1].map(banner)) }),
  column: scenery(
    courses(-5, -43, "WwWvwvwvuu", 40),
    draw(
      -8,
      -48,
      `
      .WWWWWWWWwwwwwv.
      WwwwWWWWWwwwvvvu
      Wuuwvvvvvvvvwuuu
      WwuwYyYyYyYowuvu
      .vv.uuuuuuuu.uu.`,
    ),
    block("Wwv", -6, -5, 12, 2),
    block("Wwu", -8, -3, 16, 3),
  ),
  statue: sprite({
    idle: still(
      stack(
        shift(recolour(spearman, "123456SsznNk", "wvuWwvWwvvwh"), 0, -10),
        outlined(
          stack(
            block("wvu", -8, -9, 16, 9),
            block("Wwv", -9, -10, 18, 3),
            block("Yyo", -4, -5, 8, 3),
          ),
        ),
      ),
    ),
  }),
  urn: scenery(
    draw(
      -6,
      -16,
      `
      ...EEEEee...
      ....Kkkk....
      .ee.Eeeq.ee.
      e..eEeeqe..q
      e.EEEeeeqq.q
      .EEYEeeeeqq.
      .KKKKKKKKKK.
      .KEEKEEKeeK.
      .KEKKEKKeKK.
      .KKKKKKKKKK.
      .EEEeeeeeqq.
      ..EEeeeeqq..
      ...Eeeeqq...
      ....eeqq....
      ....KKKK....
      ...Eeeeqq...`,
    ),
  ),
  anvil: scenery(
    draw(
      -10,
      -12,
      `
      .......FYEEe........
      wwwwwwwwwwwwwwwwvvvv
      vuuuuuuuuuuuuuuuuuh.
      .hhuuuuuuuuuuuhhh...
      ...hhuuuuuuhhh......
      .....vuuuuh.........
      .....vuuuuh.........
      ...vvuuuuuuhh.......
      ..vuuuhhhuuuhh......
      .NNNNNNNnnnnnnm.....
      .Nnmnnnmnnnmnmm.....
      .Nnmnnnmnnnmnmm.....`,
    ),
  ),
  chain: scenery(courses(-2, -32, ".vu. v..u v..h .uh. .wu. .vu. .vh. .uh.", 4)),
  throne: scenery(
    symmetric(polygon("Yyy", "-11,-12 -11,-36 -13,-41 -7,-38 -5,-43 -3,-41 -1,-47 -1,-12")),
    outlined(block("bdd", -7, -35, 14, 22), "o"),
    symmetric(draw(-6, -31, "Y....Y YY..YY YYY..Y yYYYYY .yYYYY ..y.yY .....y ....yy ...y.y")),
    block("Yyo", -13, -12, 26, 9),
    meander(-10, -10, 4, "o", "Y"),
    outlined(block("Bbd", -9, -15, 18, 4), "o"),
    symmetric(outlined(stack(block("Yyy", -14, -19, 4, 16), block("WYy", -15, -21, 6, 3)), "o")),
    block("Wwv", -17, -3, 34, 3),
  ),
};
