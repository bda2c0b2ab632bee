import type { Picture, Point } from "./picture.ts";

/** Three letters: lit side, body, shadow. */
export type Ramp = string;

/** Reads points written as "x,y x,y …". */
export function points(path: string): Point[] {
  return path.split(" ").map(point);
}

export function point(pair: string): Point {
  const [x = 0, y = 0] = pair.split(",").map(Number);
  return { x, y };
}

/** A shaded line through the points of a path, which may taper towards its end. */
export function stroke(
  ramp: Ramp,
  path: string | readonly Point[],
  width = 1,
  endWidth = width,
): Picture {
  const centres = trace(typeof path === "string" ? points(path) : path);
  const cells = centres.flatMap(({ x, y }, index) => {
    const size = Math.round(width + ((endWidth - width) * index) / Math.max(1, centres.length - 1));
    return ellipse(x - (size >> 1), y - (size >> 1), size, size);
  });
  return shade(ramp, cells, width > 5 ? 2 : 1);
}

export function oval(ramp: Ramp, left: number, top: number, width: number, height: number) {
  const shadowDepth = Math.max(1, Math.round(Math.min(width, height) / 6));
  return shade(ramp, ellipse(left, top, width, height), shadowDepth);
}

export function block(ramp: Ramp, left: number, top: number, width: number, height: number) {
  return shade(ramp, grid(left, top, width, height), 1);
}

/** A filled shape whose corners, and the edges between them, are part of it. */
export function polygon(ramp: Ramp, path: string, shadowDepth = 1): Picture {
  const corners = points(path);
  const [xs, ys] = [corners.map(({ x }) => x), corners.map(({ y }) => y)];
  const [left, top] = [Math.min(...xs), Math.min(...ys)];
  const inside = ({ x, y }: Point) => {
    const edgesToTheRight = corners.filter((from, index) => {
      const to = corners.at(index - 1) ?? from;
      const crossing = from.x + ((to.x - from.x) * (y - from.y)) / (to.y - from.y);
      return from.y > y !== to.y > y && x < crossing;
    });
    return edgesToTheRight.length % 2 === 1;
  };
  const filling = grid(left, top, Math.max(...xs) - left, Math.max(...ys) - top).filter(inside);
  return shade(ramp, [...filling, ...trace([...corners, ...corners.slice(0, 1)])], shadowDepth);
}

/** Cuts off whatever would reach below the feet. */
export function aboveGround(picture: Picture): Picture {
  return picture.filter(({ y }) => y < 0);
}

function trace(path: readonly Point[]): Point[] {
  return path.flatMap((to, index) => {
    const from = path[index - 1];
    if (from === undefined) return [to];
    const steps = Math.max(Math.abs(to.x - from.x), Math.abs(to.y - from.y));
    return Array.from({ length: steps }, (_, step) => ({
      x: Math.round(from.x + ((to.x - from.x) * (step + 1)) / steps),
      y: Math.round(from.y + ((to.y - from.y) * (step + 1)) / steps),
    }));
  });
}

function grid(left: number, top: number, width: number, height: number): Point[] {
  const cells: Point[] = [];
  for (let y = top; y < top + height; y++) {
    for (let x = left; x < left + width; x++) cells.push({ x, y });
  }
  return cells;
}

function ellipse(left: number, top: number, width: number, height: number): Point[] {
  return grid(left, top, width, height).filter(
    ({ x, y }) =>
      ((x - left + 0.5) / width - 0.5) ** 2 + ((y - top + 0.5) / height - 0.5) ** 2 < 0.25,
  );
}

function shade(ramp: Ramp, cells: readonly Point[], shadowDepth: number): Picture {
  const [light = "", body = light, shadow = body] = ramp;
  const key = (x: number, y: number) => y * 1024 + x;
  const shape = new Map<number, Point>();
  for (const cell of cells) shape.set(key(cell.x, cell.y), cell);
  const clear = (x: number, y: number) => !shape.has(key(x, y));
  return [...shape.values()].map(({ x, y }) => {
    if (clear(x, y - 1)) return { x, y, ink: light };
    if (clear(x + shadowDepth, y) || clear(x, y + shadowDepth)) return { x, y, ink: shadow };
    return { x, y, ink: clear(x - 1, y) ? light : body };
  });
}
