import { flames } from "../parts/effects.ts";
import { draw, outlined, recolour, shift, stack } from "../picture.ts";
import { block } from "../shapes.ts";
import { loop, sprite, still } from "../sprite.ts";
import { meander } from "./masonry.ts";

const altar = outlined(
  stack(
    block("Wwv", -7, -12, 14, 10),
    meander(-5, -9, 2, "c", "d"),
    block("Wwv", -9, -13, 18, 3),
    block("wvu", -10, -3, 20, 3),
    draw(
      -9,
      -20,
      `
      ....KeKKhKeKK.....
      YYYYYYYYYYyyyyyyyo
      yooooooooooooooooo
      .YWYYyyyyyyyyyyoo.
      ..yYYyyyyyyyyooo..
      ....ooyyyyoooo....
      ......Yyyyoo......`,
    ),
  ),
);

const blaze = flames.map((flame, step) => {
  const tongue = (lag: number, x: number, y: number) =>
    shift(flames[(step + lag) % flames.length] ?? flame, x, y);
  const fire = stack(
    tongue(0, 0, -24),
    tongue(1, -3, -18),
    tongue(2, 3, -18),
    draw(-3, -25, "..FF.. .FFFF. .FWWF. FFWWFF FWWWWF FWWWWF"),
  );
  return stack(outlined(fire, "q"), altar);
});

export const fixtures = {
  shrine: sprite({ idle: still(recolour(altar, "WwvYyocde", "wvuNnmHKh")), lit: loop(9, blaze) }),
  pedestal: sprite({
    idle: still(
      outlined(
        draw(
          -7,
          -12,
          `
          ..RRRRRRRrrr..
          YRrrrrrrrrrqqY
          WWWWWWWWwwwwwv
          .vvvvvvvvvuuu.
          ...WwWwvwvu...
          ...WwWwvwvu...
          ...WwWwvwvu...
          ...WwWwvwvu...
          ...WwWwvwvu...
          ..YYYYyyyyoo..
          .WWWWWWwwwwwv.
          .wvvvvvvvvvuu.`,
        ),
      ),
    ),
  }),
};
