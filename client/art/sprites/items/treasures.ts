import { icon, loop, still } from "../sprite.ts";
import { badge, centred } from "./badge.ts";

const coin = [
  "..YYYY.. .YWyyyo. YWyYoyyo YyyYoyyo YyyYoyyo YyyYoyyo .Yyyyyo. ..oooo..",
  "..YY.. .YWyo. YWYoyo YyYoyo YyYoyo YyYoyo .Yyyo. ..oo..",
  "Yy Wy Wy Yy Yy Yo Yo yo",
  "..yY.. .oyYY. oyyWYy oyWYyy oyYyyy oyyyyy .oyyy. ..oo..",
];

const pile = `
  ..........W...
  .........WWW..
  .....YYy..W...
  ....YWYyo.....
  ....oyyooY....
  ..YYyoYYYyo...
  .YWYyYWYyoYy..
  .oyyooyyoYWYo.
  YYYyoYYyooyyoY
  YWYyYWYYyYYYyo
  oyyooyyyooyyoo`;

export const treasures = {
  GOLD: icon({ idle: loop(8, coin.map(centred)), pile: still(centred(pile)) }),
  UPGRADE_STONE: badge(`
    ....vwwv....
    ..vwwvvvvu..
    .vwvvCCvvvu.
    .wvvCWWCvvu.
    vwvCcCCcCvuu
    wvCcuCCucCuh
    wvcuvCCvucuh
    wvvvvCCuvvuh
    vvvvvCCuvuuh
    uvvvvccuuuhh
    .uuvvvuuuhh.
    ..hhuuhhhh..`),
  SHIELD: badge(`
    ....YYYYYy....
    ..YYyyyyyyyy..
    .YWyRRrrrryyo.
    .YyRrrIIrrqyo.
    YyRrrrIIrrrqyo
    YyRrrIIIIrrqyo
    YyrrrIrrIrrqyo
    YyrrIIrrIIrqyo
    YyrrIrrrrIqqyo
    yyrIIrrrrIIqyo
    .yyrrrrrqqqyo.
    .yyyqqqqqqyoo.
    ..ooyyyyyyoo..
    ....oooooo....`),
  BALLISTIC_SHIELD: badge(`
    W....WW....w
    WWWWWwwwwwwv
    WwBBBbbbddvu
    WwBbbCCbbdvu
    WwBbbWCbbdvu
    WwBCWWCCcdvu
    WwBCCCCccdvu
    WwbbbCcbddvu
    .wwbbCcbdvu.
    .wwbbbbddvu.
    ..wwbbddvu..
    ...wvddvu...
    ....vvvu....
    .....vu.....`),
  INERT: badge(`
    ..IIIIIiii..
    .IIiiiiiiij.
    IIiiiiijiiij
    Iijjiiiijjij
    Iikkkiikkkij
    Iiikkiikkiij
    IiiiiIjiiiij
    IjiiiIjiiijj
    .iikiiiikij.
    .iikkkkkkij.
    ..iikkkkij..
    ...iiiijj...
    ....jjjj....`),
};
