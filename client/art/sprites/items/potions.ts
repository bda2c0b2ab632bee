import { draw, outlined, stack } from "../picture.ts";
import { icon, still } from "../sprite.ts";

// The body's ink 1 to 3 is the brew; 4, 5 and 6 are three pips, lit one per tier.
const pips = draw(5, -10, "66 66 .. 55 55 .. 44 44");
const cork = draw(-4, -15, ".NNn. wWwwv .wCv.");

/** Each brew has a flask of its own shape, so that colour is not the only way to tell them apart. */
function potion(brew: string, flask: string) {
  const picture = stack(outlined(stack(cork, draw(-7, -12, flask))), outlined(pips));
  return icon(
    { idle: still(picture) },
    ["Yhh", "YYh", "YYY"].map((lit) => brew + lit),
  );
}

export const potions = {
  HEALTH_POTION: potion(
    "Rrq",
    `
    ....wCv....
    ..wwCCCvv..
    .wW111111v.
    wW22222223v
    w122W2W223v
    w12WWWWW23v
    w122WWW223v
    w2222W2233v
    .v2222333u.
    ..v33333u..
    ...uuuuu...`,
  ),
  DAMAGE_BUFF: potion(
    "YEe",
    `
    ....wCv....
    ....wCv....
    ...wCCCv...
    ...w111v...
    ..wW2q23v..
    ..w12q23v..
    .wW22q223v.
    .w12qqq23v.
    w1222q2233v
    w233333333u
    .uuuuuuuuu.`,
  ),
  SPEED_BUFF: potion(
    "Cct",
    `
    ....wCv....
    ...wCCCv...
    W..w111v..W
    WWww22WvwWW
    .Www2W3vwW.
    ..wwWWWvw..
    ...w2W3v...
    ...wW23v...
    ...w223v...
    ...v333u...
    ....uuu....`,
  ),
  REGENERATION: potion(
    "Ggf",
    `
    ....wCv....
    ...wCCCv...
    ..wW1111v..
    ...w223v...
    ..wW2223v..
    .wW22W223v.
    .w12WWW23v.
    .w122W223v.
    .w2222233v.
    ..v33333u..
    ...uuuuu...`,
  ),
  RESISTANCE: potion(
    "Ppl",
    `
    ....wCv....
    .wwwCCCvvv.
    .wW111111v.
    .wW222223v.
    .w1WWWWw3v.
    .w1WWWWw3v.
    .w1WWWww3v.
    .w12WWw23v.
    .w222w233v.
    .v3333333u.
    .uuuuuuuuu.`,
  ),
};
