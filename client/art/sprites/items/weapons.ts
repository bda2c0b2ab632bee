import { point } from "../shapes.ts";
import type { Sprite } from "../sprite.ts";
import { badge } from "./badge.ts";

/** Blade, then fittings: iron, gold and a god's own metal. */
const tiers = ["WwvNnm", "FYyRrq", "WCcPpl"];

function weapon(grip: string, rows: string, variants = tiers): Sprite {
  return { ...badge(rows, variants), grip: point(grip) };
}

export const weapons = {
  SWORD: weapon(
    "3,13",
    `
    ...........111
    ..........1123
    .........11233
    ........11233.
    .......11233..
    ......11233...
    ......1233....
    ..Y..123......
    ..yY123.......
    ...yY3........
    ...4yy........
    ..45.oo.......
    Y45...........
    yo............`,
  ),
  DAGGER: weapon(
    "5,11",
    `
    ........11
    ......1123
    .....1123.
    ....11233.
    ..Y.1233..
    ..yY23....
    ..4yo.....
    .45.oo....
    Y5........
    o.........`,
  ),
  AXE: weapon(
    "4,12",
    `
    .....111......
    ....1122...4..
    ...11222..45..
    ...122233Y5...
    ...1223.Yy....
    ...12..Yy33221
    ......45.32221
    .....45..32221
    ....45..322211
    ...45...22211.
    ..45.....111..
    .45...........
    Y5............
    o.............`,
  ),
  BOW: weapon(
    "7,8",
    `
    41.....
    I122...
    I..12..
    I...12.
    I...12.
    I....12
    I....45
    I....45
    I....12
    I...12.
    I...12.
    I..13..
    I233...
    43.....`,
    ["NnmYy", "YyoRr", "CctPp"],
  ),
};
