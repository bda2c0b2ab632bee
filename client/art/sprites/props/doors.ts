import { draw, mirror, outlined, type Picture, shift, stack, symmetric } from "../picture.ts";
import { block, oval, polygon, stroke } from "../shapes.ts";
import { loop, sprite, still } from "../sprite.ts";
import { courses, meander, pilaster } from "./masonry.ts";

/** Inks 1 to 3 are the stone, 4 to 6 the light beyond the door and 7 the frieze. */
const portico = outlined(
  stack(
    pilaster(-15, 28),
    pilaster(8, 28),
    block("123", -16, -35, 32, 7),
    meander(-15, -34, 6, "y", "7"),
    symmetric(polygon("122", "-17,-36 -1,-43 -1,-36")),
    symmetric(polygon("3", "-10,-37 -1,-41 -1,-37")),
  ),
);

function light(step: number): Picture {
  const motes = [-5, 3, -2, 5, 0].map((x, index) => ({
    x,
    y: -3 - ((index * 11 + step * 2) % 8) - index * 4,
    ink: "W",
  }));
  const glow = stack(
    block("6", -9, -28, 18, 28),
    oval("5", -7, -25 - (step % 2), 14, 50),
    oval("4", -4, -19 - (step >> 1), 8, 40),
  );
  return stack(
    glow.filter(({ y }) => y < 0),
    motes,
  );
}

const chain = stroke("v", "-8,-23 7,-6", 2).map((link) => ({
  ...link,
  ink: "wvu"[(link.x + 9) % 3] ?? "v",
}));

const barred = stack(
  symmetric(courses(-9, -28, "mmnnmnnnk", 28)),
  block("HhK", -9, -25, 18, 2),
  block("HhK", -9, -5, 18, 2),
  outlined(stack(chain, mirror(chain))),
  outlined(draw(-3, -19, ".wwwv. .w..v. YYYYyo Yykkyo Yykkyo Yyyyyo yooooo")),
);

function doorway(emblem: Picture, inks: string) {
  const framed = (inside: Picture) => stack(inside, portico, outlined(emblem));
  const idle = loop(
    6,
    [0, 1, 2, 3].map((step) => framed(light(step))),
  );
  return sprite({ idle, sealed: still(framed(barred)) }, [inks]);
}

const hornedSkull = symmetric(
  draw(
    -9,
    -48,
    `
    I........
    Ii.......
    Ii...IIII
    iIi.IIIII
    .iiiIIIII
    ...jIkkII
    ....IkRII
    ....iIIIk
    .....jIII
    ......IkI
    ......iki`,
  ),
);

const maze = draw(
  -4,
  -8,
  "ccccccccc cKKKKKKKc cKcccccKc cKcKKKcKc cKcKCKcKc cKcKcccKc cKcKKKKKc cKccccccc",
);

export const doors = {
  door: doorway(draw(-2, -41, ".YY. YWyo Yyyo .oo."), "WwvFYyd"),
  "door-boss": doorway(hornedSkull, "HhKEeqq"),
  "door-labyrinth": doorway(shift(maze, 0, -38), "OaxCctl"),
};
