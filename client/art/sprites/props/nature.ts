import { draw, outlined, type Picture, shift, stack } from "../picture.ts";
import { aboveGround, oval, points, polygon, type Ramp, stroke } from "../shapes.ts";
import { scenery } from "./scenery.ts";

/** Overlapping tufts, each with a ragged edge and a few lit leaves. */
function foliage(ramp: Ramp, centres: string): Picture {
  const [light, , shadow] = ramp;
  const leaves = ".##..... #....##. ...#.... .-....-. -..--..-"
    .replaceAll("#", `${light}`)
    .replaceAll("-", `${shadow}`);
  const tuft = stack(
    oval(ramp, -6, -4, 12, 9),
    oval(ramp, -4, -5, 6, 4).filter(({ y }) => y < -3),
    draw(-4, -3, leaves),
  );
  return stack(...points(centres).map(({ x, y }) => shift(tuft, x, y)));
}

const dots = (ink: string, path: string): Picture => points(path).map((dot) => ({ ...dot, ink }));

export const nature = {
  bush: scenery(
    aboveGround(foliage("Ggf", "0,-8 -6,-4 6,-4 0,-2")),
    dots("R", "-7,-5 1,-9 6,-3 -1,-3"),
  ),
  "olive-tree": scenery(
    aboveGround(
      stack(
        stroke("Nnm", "0,-14 -6,-20 -10,-26", 3, 2),
        stroke("Nnm", "1,-15 7,-20 10,-27", 3, 2),
        stroke("Nnm", "0,0 -2,-6 1,-12 0,-28", 7, 2),
        stroke("Nnm", "-6,0 0,-3 5,0", 3),
        stroke("m", "0,-3 -2,-7 0,-11"),
      ),
    ),
    foliage("Oax", "-2,-39 7,-37 -10,-35 14,-31 -15,-28 1,-32 -7,-28 8,-27"),
    dots("l", "-12,-27 -5,-33 4,-29 12,-31 2,-38 -8,-26 9,-25"),
  ),
  crystal: scenery(
    polygon("Ppl", "-3,-1 -6,-2 -8,-9 -4,-7 -2,-3"),
    polygon("Ppl", "2,-1 3,-7 7,-11 7,-5 5,-1"),
    outlined(polygon("Ppl", "-2,-1 -3,-12 0,-17 3,-12 2,-1"), "l").filter(({ y }) => y < 0),
    stroke("P", "-1,-12 -1,-3"),
    stroke("W", "-1,-14 -2,-12 -2,-9"),
    draw(-7, -2, ".Hh..HH...Hhh. HhhKHhhKKHhhKK"),
  ),
  bones: scenery(
    draw(
      -10,
      -7,
      `
      ..IIIIi.............
      .IIIIIIi............
      .IkkIkki....I.I.I...
      .IkkIkki...I.i.i.i..
      .iIIkIij...I.i.i.i.I
      ..IiIij.II.IIIIiiiIi
      ..IkIkj.iiIij.....ij`,
    ),
  ),
  boulder: scenery(
    polygon("vuh", "-17,-1 -19,-9 -16,-20 -8,-28 3,-29 12,-24 17,-14 18,-5 16,-1", 4),
    polygon("wvv", "-16,-11 -14,-19 -7,-26 2,-27 7,-24 -1,-21 -7,-15"),
    stroke("h", "8,-23 4,-18 6,-13 2,-8"),
    stroke("h", "6,-13 11,-11"),
    stroke("v", "3,-18 5,-13 1,-8"),
    stroke("h", "-12,-8 -8,-6 -7,-2"),
    draw(-9, -29, "...OOOOOOOO... .OOaaOaaaaaOa. Oaaxaaxxaax.x. ax..x...x....."),
    outlined(polygon("vuh", "11,-1 12,-5 17,-6 20,-3 20,-1")),
  ),
};
