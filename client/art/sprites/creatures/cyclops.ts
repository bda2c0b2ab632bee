import { brawnyTorso, fist } from "../parts/brawn.ts";
import type { Body } from "../parts/figure.ts";
import { brawler } from "../parts/poses.ts";
import { draw, shift, stack } from "../picture.ts";
import { block, oval, stroke } from "../shapes.ts";
import { sprite } from "../sprite.ts";

const body: Body = {
  scale: 1.8,
  head: draw(
    -6,
    -44,
    `
    .......I.......
    ......Ii.......
    ....11Iij11....
    ..1111jjj1112..
    .112211111112..
    .12mmm1111mmm2.
    .1222mmmmmm222.
    3122kWWWWWWk22.
    2322WWWrkrWW22.
    3322WWWrkrWW22.
    .3222wwwrww223.
    .3222233332223.
    .322I222222I23.
    .332IkkkkkkI33.
    ..33221111223..
    ...333333333...`,
  ),
  torso: stack(
    shift(brawnyTorso, 0, -5).filter(({ y }) => y < -19),
    oval("123", -9, -26, 19, 13),
    draw(1, -19, "33"),
    shift(
      brawnyTorso.filter(({ y }) => y > -15),
      0,
      -1,
    ),
    stroke("456", "-5,-31 6,-17", 3),
  ),
  arms: { ramp: "123", width: 7, endWidth: 5, root: "9,-27", end: fist },
  legs: {
    ramp: "123",
    width: 7,
    endWidth: 5,
    root: "4,-12",
    end: draw(-3, -2, "nNnnn.. 122211. 22222I2"),
  },
  weapon: stack(
    draw(
      -5,
      -21,
      "....w..... .......... .......... w......... .........w .......... .......... .w........ ........w.",
    ),
    stroke("Nnm", "0,4 0,-17", 2, 8),
    draw(-2, -18, "w... v... ...w ...v .... .w.. .v.."),
  ),
};

const hammer = stack(
  stroke("Nnm", "0,4 0,-14", 2),
  block("wvu", -6, -21, 13, 8),
  draw(5, -21, "EF EE EE EE eE eE ee ee"),
);
const leatherCap = draw(
  -5,
  -45,
  ".....hHh..... ...hHHHHhh... ..hHHHHhhhK.. .hHHhhhhhhKK. yYYYYYYYyyyyo",
);
const fleece = draw(
  -7,
  -46,
  "....WW.WWW...... ..WWWwWWWwWW.... .WWwWWWwWWWwW... WWwWWwwWwwWwww.. Wwww.........ww. www............. wv..............",
);

const giant = (skin: string, more: Partial<Body> = {}) =>
  sprite(brawler({ ...body, ...more }), [skin]);

export const cyclops = giant("OaxNnm");
export const brontes = giant("RrqHhK", { head: stack(body.head, leatherCap), weapon: hammer });
export const polyphemus = giant("SszWwv", { head: stack(body.head, fleece) });
