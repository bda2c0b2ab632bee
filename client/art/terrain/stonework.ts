import { grain } from "../noise.ts";

const SIZE = 128;

/** A texture of fitted stones that repeats every 128 pixels. Index it with `stoneIndex`. */
export interface Stonework {
  /** Tones to add: up on a stone's lit edge, down in the joints. */
  relief: Float32Array;
  /** From each pixel to the middle of its stone, so that a stone can be lit or left out whole. */
  toMiddleX: Int8Array;
  toMiddleY: Int8Array;
}

export const stoneIndex = (x: number, y: number): number =>
  (y & (SIZE - 1)) * SIZE + (x & (SIZE - 1));

function stonework(middleOf: (x: number, y: number) => [number, number]): Stonework {
  const middles = Array.from({ length: SIZE * SIZE }, (_, index) =>
    middleOf(index % SIZE, Math.floor(index / SIZE)),
  );
  const stones = middles.map(([x, y]) => stoneIndex(x, y));
  const relief = Float32Array.from(stones, (stone, index) => {
    const [x, y] = [index % SIZE, Math.floor(index / SIZE)];
    const ends = (across: number, down: number) =>
      stones[stoneIndex(x + across, y + down)] !== stone;
    const tint = grain(stone, 1) * 0.9 - 0.45;
    if (ends(1, 0) || ends(0, 1)) return -2;
    if (ends(0, -1) || (ends(-1, 0) && grain(x, y) > 0.3)) return tint + 1;
    if (ends(0, 2) || ends(2, 1) || (ends(0, 3) && (x + y) % 2 === 0)) return tint - 0.8;
    return grain(x >> 1, y) > 0.955 ? tint - 1 : tint;
  });
  return {
    relief,
    toMiddleX: Int8Array.from(middles, ([x], index) => x - (index % SIZE)),
    toMiddleY: Int8Array.from(middles, ([, y], index) => y - Math.floor(index / SIZE)),
  };
}

/** Natural rock: each pixel belongs to the nearest of some scattered points. */
export function boulders(columns: number, rows: number): Stonework {
  const [width, height] = [SIZE / columns, SIZE / rows];
  return stonework((x, y) => {
    let nearest: [number, number] = [x, y];
    let nearestDistance = Number.POSITIVE_INFINITY;
    for (let cell = 0; cell < 9; cell++) {
      const column = Math.floor(x / width) + (cell % 3) - 1;
      const row = Math.floor(y / height) + Math.floor(cell / 3) - 1;
      const seed = ((row + rows) % rows) * columns + ((column + columns) % columns);
      const middleX = Math.floor((column + grain(seed, 2)) * width);
      const middleY = Math.floor((row + grain(seed, 3)) * height);
      const distance = ((x - middleX) / width) ** 2 + ((y - middleY) / height) ** 2;
      if (distance >= nearestDistance) continue;
      nearestDistance = distance;
      nearest = [middleX, middleY];
    }
    return nearest;
  });
}

/** Masonry in staggered courses, with some blocks split in two. */
export function courses(width: number, height: number): Stonework {
  return stonework((x, y) => {
    const row = Math.floor(y / height);
    const shift = (row % 2) * (width / 2);
    const column = Math.floor((x + shift) / width);
    const length = grain(column % (SIZE / width), row) > 0.75 ? width / 2 : width;
    return [(Math.floor((x + shift) / length) + 0.5) * length - shift, (row + 0.5) * height];
  });
}
