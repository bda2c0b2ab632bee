import { outlineInk } from "./palette.ts";

export interface Point {
  readonly x: number;
  readonly y: number;
}

export interface Pixel extends Point {
  /** A palette letter, or a digit that the variant turns into one. */
  readonly ink: string;
}

/** Pixels around the sprite's anchor, y pointing down. Later pixels cover earlier ones. */
export type Picture = readonly Pixel[];

/** Reads rows of palette letters, "." being clear, with their top left corner at (left, top). */
export function draw(left: number, top: number, rows: string): Picture {
  return rows
    .trim()
    .split(/\s+/)
    .flatMap((row, y) => [...row].map((ink, x) => ({ x: left + x, y: top + y, ink })))
    .filter(({ ink }) => ink !== ".");
}

/** Lays pictures over each other, the first at the back. */
export function stack(...layers: Picture[]): Picture {
  return ([] as Pixel[]).concat(...layers);
}

export function shift(picture: Picture, right: number, down: number): Picture {
  return picture.map(({ x, y, ink }) => ({ x: x + right, y: y + down, ink }));
}

export function mirror(picture: Picture): Picture {
  return picture.map(({ x, y, ink }) => ({ x: -1 - x, y, ink }));
}

/** Completes a symmetrical picture from its left half. */
export function symmetric(half: Picture): Picture {
  return stack(half, mirror(half));
}

/** Turns a picture clockwise about the anchor. */
export function turn(picture: Picture, quarters: number): Picture {
  if (quarters === 0) return picture;
  const turned = picture.map(({ x, y, ink }) => ({ x: -1 - y, y: x, ink }));
  return turn(turned, quarters - 1);
}

/** Replaces each letter of `from` with the letter at the same place in `to`. */
export function recolour(picture: Picture, from: string, to: string): Picture {
  return picture.map(({ x, y, ink }) => ({ x, y, ink: to[from.indexOf(ink)] ?? ink }));
}

/** Surrounds a picture with a line one pixel wide. */
export function outlined(picture: Picture, ink = outlineInk): Picture {
  const key = (x: number, y: number) => y * 1024 + x;
  const taken = new Set(picture.map(({ x, y }) => key(x, y)));
  const edge: Pixel[] = [];
  const claim = (x: number, y: number) => {
    if (taken.has(key(x, y))) return;
    taken.add(key(x, y));
    edge.push({ x, y, ink });
  };
  for (const { x, y } of picture) {
    claim(x - 1, y);
    claim(x + 1, y);
    claim(x, y - 1);
    claim(x, y + 1);
  }
  return stack(edge, picture);
}
