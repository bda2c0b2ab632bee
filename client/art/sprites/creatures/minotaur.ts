import { brawnyTorso, fist } from "../parts/brawn.ts";
import type { Body } from "../parts/figure.ts";
import { brawler, posed, running, stroller } from "../parts/poses.ts";
import { draw, type Picture, stack } from "../picture.ts";
import { stroke } from "../shapes.ts";
import { loop, sprite } from "../sprite.ts";

const labrys = draw(
  -6,
  -21,
  `
  ..W...y...W..
  .Ww...n...wW.
  Wwv...n...vwW
  Wwvvu.n.uvvwW
  WwvvvuyuvvvwW
  WwvvvuyuvvvwW
  Wwvuu.n.uuvwW
  Wwu...n...uwW
  .Wv...n...vW.
  ..w...n...w..`,
);

const body: Body = {
  scale: 1.6,
  head: draw(
    -6,
    -39,
    `
    .I.............I.
    II.............II
    Ii.............iI
    Iii...mmmm....iiI
    .Iiijmmnmmm2jiiI.
    ..jjj2mm2m222jj..
    ..33222211122....
    .3z32kk2112kk....
    ..332ReE21eR2....
    ....32222111111..
    ....3222sSSSSSSs.
    ....3322sSkSSkSs.
    .....332zssysyzz.
    ......33.zzyzyz..
    ............Y....`,
  ),
  torso: brawnyTorso,
  arms: { ramp: "123", width: 6, endWidth: 4, root: "8,-22", end: fist },
  legs: {
    ramp: "223",
    width: 6,
    endWidth: 3,
    root: "4,-11",
    end: draw(-2, -2, "mmmm. hHhhh hhkhK"),
  },
  weapon: stack(stroke("n", "0,-12 0,6"), labrys),
};

const tail = { behind: stack(stroke("2", "-6,-13 -10,-11 -12,-8"), draw(-14, -8, ".mm mmm mm.")) };

/** `coat` is the hide's three shades and then the belt's. */
function bull(coat: string, headgear: Picture = [], weapon = body.weapon) {
  const dressed = { ...body, head: stack(body.head, headgear), weapon };
  const charging = { ...tail, head: "5,5", leadArm: "-2,2 -5,3", weaponQuarters: 3 };
  return sprite(
    {
      ...brawler(dressed, tail),
      ...stroller(dressed, { ...tail, leadArm: "2,3 5,3" }),
      charge: loop(14, posed(dressed, running, charging)),
    },
    [coat],
  );
}

const gildedHorns = draw(
  -6,
  -42,
  ".Y.............Y. .Y.............Y. Yy.............yY YY.............YY Yy.............yY Yyy...........yyY",
);
const crestedHelm = draw(
  -3,
  -42,
  "..cCCCc.... .ccCCccc... tcc.vv..... t..vwwwv... ..vwwwwwv.. .uvvwwvvvu. .uu..v..uu.",
);
const spear = stack(
  stroke("i", "0,-17 0,8"),
  draw(-2, -25, "..C.. ..C.. .CCc. .CCc. CCcct CCcct .Cct. ..t.."),
);
const furnaceFlame = draw(-1, -43, "...E... ..EE... ..EFE.E .EFFEEe eEFFFEe eEFFFEe .eEEEe.");

export const minotaur = bull("NnmRrq");
export const asterion = bull("HhKYyo", gildedHorns);
export const shadeGeneral = bull("Cctplk", crestedHelm, spear);
export const bronzeBull = bull("YyoEeq", furnaceFlame);
