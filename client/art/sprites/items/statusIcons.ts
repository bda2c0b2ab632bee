import { recolour } from "../picture.ts";
import { icon, still } from "../sprite.ts";
import { badge, centred } from "./badge.ts";

const star = centred(`
  ......Y......
  .....YYy.....
  .....YWy.....
  ....YYWyy....
  YYYYYWYyyyyyo
  .yYWWYYYyyyo.
  ..yYYYYyyyo..
  ...yYYyyyo...
  ...YYyyyyo...
  ..YYyyoyyyo..
  ..Yyoo.ooyo..
  .Yoo.....ooo.`);

export const statusIcons = {
  heart: badge(`
    ..RRr...Rrr..
    .RWWRr.Rrrrq.
    RWRRrrrrrrrrq
    RWRrrrrrrrrrq
    RRrrrrrrrrrqq
    rrrrrrrrrrrqq
    .rrrrrrrrrqq.
    ..rrrrrrrqq..
    ...rrrrrqq...
    ....rrrqq....
    .....rqq.....
    ......q......`),
  stamina: badge(`
    .....GGGGg
    ....GWGGg.
    ...GWGGg..
    ..GWGGg...
    .GWGGg....
    GGGGGGGGGg
    ffggGGGGg.
    ....GGGg..
    ...GGGg...
    ...GGg....
    ..GGg.....
    ..Gg......
    .Gf.......`),
  life: badge(`
    ....RRRr....
    ..RRrrrrrq..
    .Rrrrqqrrrq.
    .rq.YYYy.qq.
    ..YYWYyyyo..
    .YYWYyyyyyo.
    .YYYyyyyyyo.
    .YkkkYykkko.
    .YykkYykkyo.
    .YyykYykyyo.
    .Yyyk..kyyo.
    .Yyyk..kyyo.
    ..yyo..yyo..
    ...oo..oo...`),
  score: badge(`
    ..YYYYYYyyyo..
    YYYWYYyyyyyooo
    Y.YWYyyyyyyo.o
    Y.YWYyyyyyyo.o
    .yYYYyyyyyooo.
    ...YYyyyyyo...
    ....Yyyyyo....
    ......yo......
    ......Yo......
    .....Yyyo.....
    ...NNNNnnnm...
    ...nnYYyymm...
    ...mmmmmmmm...`),
  star: icon({ idle: still(star), empty: still(recolour(star, "WYyo", "HhhK")) }),
  special: badge(`
    ......E......W
    .E....E....WW.
    ..E..EEe..WWC.
    ...EEEYEeWWC..
    ...EYYFYWWC...
    ..EEYFFWWCe...
    EEEYFFWWCYEeee
    ..EEYWWCFYe...
    ...EWWCYYEe...
    ...WWCEYEee...
    ..WWC.Ee...e..
    .WC...e.....e.
    W.....e.......`),
  area: badge(`
    ....CCCCCc....
    ..CCcc..cccc.c
    .Ccc......cCcc
    .Cc.......CCcc
    Cc....YY.cccct
    Cc...YWWy.....
    c...YWWWYy....
    ....YYWYyo...t
    .....yyyo...ct
    CCCCc.oo....ct
    Cccc.......ct.
    Ccct......cct.
    c.cccc..cctt..
    ....tttttt....`),
  quest: badge(`
    .IIIIIIIIIIi.
    IijIIIIIIIIij
    .jjiiiiiiiij.
    ..IIIIrrIIi..
    ..IIIIrrIIi..
    ..IIIIrrIIi..
    ..IIIIrqIIi..
    ..IIIIIIIIi..
    ..IIIIrqIii..
    ..IIIIIIiii..
    .IIIIIIIIIIi.
    IijIIIIIIIIij
    .jjiiiiiiiij.`),
};
