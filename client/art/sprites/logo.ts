import { draw, outlined, type Picture, shift, stack, symmetric } from "./picture.ts";
import { meander } from "./props/masonry.ts";
import { points, stroke } from "./shapes.ts";
import { sprite, still } from "./sprite.ts";

/** Each letter's left edge, then the paths of its strokes. */
const letters: readonly (readonly [number, ...string[]])[] = [
  [-71, "0,0 10,-26 20,0", "4,-8 16,-8"],
  [-43, "14,-24 11,-26 4,-26 0,-22 0,-18 4,-14 10,-12 14,-8 14,-4 10,0 3,0 0,-2"],
  [-21, "16,-23 13,-26 6,-26 0,-20 0,-6 6,0 13,0 16,-3"],
  [3, "15,-26 0,-26 0,0 15,0", "0,-13 11,-13"],
  [26, "0,0 0,-26 17,0 17,-26"],
  [51, "0,-26 19,-26", "10,-26 10,0"],
];

const cut = stack(
  ...letters.flatMap(([left, ...paths]) =>
    paths.map((path) => shift(stroke("y", path, 5), left, -15)),
  ),
);

/** Ember at the foot and sunlight at the top, like the climb, with a bevel along upper edges. */
function gilded(shape: Picture): Picture {
  const filled = new Set(shape.map(({ x, y }) => `${x},${y}`));
  return shape.map(({ x, y }) => {
    const band = Math.floor((y + 44 + ((x + y) & 1)) / 7);
    const bevel = filled.has(`${x},${y - 1}`) ? 1 : 0;
    return { x, y, ink: "WFYyEee"[band + bevel] ?? "e" };
  });
}

const depth = [1, 2, 3].map((down) => shift(cut, 0, down).map((pixel) => ({ ...pixel, ink: "q" })));

const leaf = draw(-3, -4, "GG.. GGg. .Ggf ..f.");
const laurel = stack(
  stroke("o", "-76,-4 -81,-13 -84,-24 -82,-36"),
  ...points("-78,-7 -82,-12 -84,-18 -85,-24 -84,-30 -82,-36").flatMap(({ x, y }) => [
    shift(leaf, x - 1, y + 1),
    shift(draw(0, -4, "..GG .GGg Ggf. f..."), x + 2, y - 1),
  ]),
);

export const logo = sprite({
  idle: still(
    outlined(stack(...depth, gilded(cut), meander(-70, -6, 28, "y", "l"), symmetric(laurel))),
  ),
});
