import { fist } from "../parts/brawn.ts";
import type { Body } from "../parts/figure.ts";
import { brawler } from "../parts/poses.ts";
import { draw, recolour } from "../picture.ts";
import { polygon } from "../shapes.ts";
import { sprite } from "../sprite.ts";

const body: Body = {
  scale: 1.8,
  head: draw(
    -7,
    -46,
    `
    ....Y..Y..Y....
    ...WYWWYWWYW...
    ..WYyYYyYYyYW..
    .WWyoyyoyyoyW..
    .WwwSSSSSSSSw..
    WWwSvvSSSSSvv..
    WwwSskkvSvkks..
    WwvssW6kSk6Ws..
    wWvsSSSSSsSSs..
    WwvWsSWWzzWWw..
    wvvWWWWWWWWWWw.
    .vvwWWwkkkwWWw.
    ..vwWWWWWWWWw..
    ...vwWwWWwWWw..
    ....vWwWWwWw...
    .....vwWWww....
    ......vwWw.....
    .......vw......`,
  ),
  torso: draw(
    -9,
    -33,
    `
    ....SSSSSS1111....
    ..SSSSssss111121..
    .SSssssss11121122.
    SSsssSSS4111211222
    SsssSSS41112112223
    Sssssss41121122223
    zsszzz411211222233
    .zsss411211222233.
    .zzs4112112222233.
    ..z4112112222233..
    ..41122222222333..
    ...yYYYYYYYYyyo...
    ...oyoyoY77Yoyo...
    ...ooooooyyoooo...
    ...121112112223...
    ..11211121122323..
    ..11211121122323..
    ..12111121122323..
    ..12111221122323..
    .1121112111222323.
    .1211112111222323.
    .1211122111222323.
    .4444444444444444.
    .4545545545545545.
    .5555555555555555.`,
  ),
  arms: { ramp: "Ssz", width: 6, endWidth: 4, root: "8,-28", end: recolour(fist, "123", "Ssz") },
  legs: {
    ramp: "Ssz",
    width: 5,
    endWidth: 4,
    root: "4,-12",
    end: draw(-2, -4, "Yyyo.. ssz... Yyyo.. SsssS. yyyyyo"),
  },
  weapon: draw(
    -3,
    -18,
    `
    ......7
    .....77
    ....778
    ...7W8.
    ..7W8..
    .7WW8..
    7WWW777
    888WWW8
    ..7WW8.
    ..7W8..
    .7W8...
    .7W777.
    .88WW8.
    ..7W8..
    ..7W8..
    ..7W8..
    ..7W8..
    ..7W8..
    ..7W8..
    ..7W8..
    ..7W8..
    .7W777.
    .88W78.
    ..778..
    ..78...
    .78....
    .8.....`,
  ),
};

const mantle = { behind: polygon("669", "4,-33 -10,-33 -15,-20 -17,-5 -11,-3 -6,-5 0,-3 7,-6", 3) };

/** The robe, its hem, the mantle and the lightning darken and heat up with each phase. */
export const zeus = sprite(brawler(body, mantle), ["WwvYybYyd", "wvuYypCcl", "HhKEerFEq"]);
