import { grain } from "./noise.ts";
import { dither, Pixels, pattern, shaded } from "./pixels.ts";

// Effects are white, to be tinted where they are drawn, and are placed by their middle.
const WHITE = 0xffffff;

/** `opacityAt` is given a pixel's place from the middle. */
function figure(
  width: number,
  height: number,
  opacityAt: (x: number, y: number) => number,
): Pixels {
  const pixels = new Pixels(width, height);
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const opacity = opacityAt(x + 0.5 - width / 2, y + 0.5 - height / 2);
      if (opacity > 0) pixels.set(x, y, WHITE, Math.min(1, opacity));
    }
  }
  return pixels;
}

const frames = (count: number, paint: (progress: number) => Pixels): Pixels[] =>
  Array.from({ length: count }, (_, frame) => paint(frame / count));

const drawing = (...rows: [string, ...string[]]): Pixels[] => [
  shaded(rows[0].length, rows.length, pattern(rows, { "#": WHITE, "+": 0xb8b8c8, k: 0x170f22 })),
];

const glow = (radius: number): Pixels[] => [
  figure(radius * 2, radius * 2, (x, y) => {
    const strength = Math.max(0, 1 - Math.hypot(x, y) / radius) ** 1.7;
    return Math.floor(strength * 12 + dither(Math.floor(x), Math.floor(y)) * 0.6) / 12;
  }),
];

/** How far from its middle the `slash` and the `whirl` reach, in pixels. */
export const SLASH_RADIUS = 32;
export const WHIRL_RADIUS = 48;

const slash = (progress: number) =>
  figure(SLASH_RADIUS * 2, 44, (x, y) => {
    const along = Math.atan2(y * 1.5, x) / 3 + 0.5;
    const [tail, head] = [progress * 0.95, Math.min(1, 0.7 + progress * 1.5)];
    if (along < tail || along > head) return 0;
    const width =
      Math.sin(((along - tail) / (head - tail)) ** 1.5 * Math.PI) * (13 - progress * 12);
    const depth = SLASH_RADIUS - Math.hypot(x, y * 1.5);
    if (depth < 0 || depth > width) return 0;
    return depth < width * 0.55 + 0.6 ? 1 : 0.45;
  });

const whirl = (progress: number) =>
  figure(WHIRL_RADIUS * 2, WHIRL_RADIUS * 2, (x, y) => {
    const blade = (Math.atan2(y, x) / (Math.PI * 2) + 2 - progress * 0.7) * 3;
    const depth = WHIRL_RADIUS * Math.min(1, 0.6 + progress) - Math.hypot(x, y);
    const width = (blade % 1) ** 1.5 * 18 * (1 - progress);
    return depth < 0 || depth > width ? 0 : 1.3 - depth / width;
  });

const puff = (progress: number) =>
  figure(10, 10, (x, y) => {
    const bitten = Math.hypot(x + 2, y - 2) < progress * 8 - 1.5;
    return Number(Math.hypot(x, y) < 2.6 + progress * 2.6 && !bitten);
  });

const star = (size: number) => (progress: number) =>
  figure(size, size, (x, y) => {
    const reach = Math.sqrt((size / 2) * Math.sin((0.3 + progress * 0.7) * Math.PI));
    const hollow = Math.abs(x) + Math.abs(y) < (progress - 0.3) * size * 0.4;
    return Number(Math.sqrt(Math.abs(x)) + Math.sqrt(Math.abs(y)) <= reach + 0.3 && !hollow);
  });

const ring = (progress: number) =>
  figure(48, 48, (x, y) => {
    const depth = 8 + Math.sqrt(progress) * 17 - Math.hypot(x, y);
    return Number(depth > 0 && depth < 3.6 - progress * 3.2);
  });

const bubble = (progress: number) =>
  figure(36, 36, (x, y) => {
    const depth = 17.5 - Math.hypot(x, y);
    if (depth < 0) return 0;
    const shine = Math.cos(2 * Math.atan2(y, x) - progress * 2 * Math.PI) > 0.7;
    if (depth < 1.1) return shine ? 1 : 0.6;
    return depth < 4 ? 0.24 : 0.08;
  });

function bolt(progress: number): Pixels {
  const pixels = new Pixels(64, 200);
  const fork = (startX: number, top: number, bottom: number, width: number) => {
    let x = startX;
    for (let y = top; y < bottom; y++) {
      x += (grain(Math.floor(y / 7), progress * 9 + top) - 0.5) * 2.6;
      pixels.fill(x, y, width, 1, WHITE);
      if (width > 1 && y % 50 === 40) fork(x, y, y + 36, 1);
    }
  };
  fork(32, 0, 200, 2);
  return pixels;
}

// biome-ignore format: pictures
export const EFFECTS = {
  dot: drawing("#"),
  chip: drawing("##", "##"),
  leaf: [...drawing("##.", ".##"), ...drawing("###"), ...drawing(".##", "##.")],
  rain: drawing("..#", "..#", ".#.", ".#.", ".#.", "#..", "#.."),
  streak: drawing("++++########"),
  plus: drawing(".#.", "###", ".#."),
  rising: drawing("..#..", ".#.#.", "#...#"),
  chevron: drawing("kkk...", "k##k..", ".k##k.", "..k##k", ".k##k.", "k##k..", "kkk..."),
  pointer: drawing(
    "kkk.....",
    "k##kk...",
    "k####kk.",
    "k######k",
    "k##++kk.",
    "k++kk...",
    "kkk.....",
  ),
  exclamation: drawing(
    ".kkkk.",
    "k###+k",
    "k###+k",
    "k###+k",
    ".k#+k.",
    ".k#+k.",
    "..kk..",
    ".k#+k.",
    ".k++k.",
    "..kk..",
  ),
  question: drawing(
    ".kkkkkk.",
    "k######k",
    "k#+kk#+k",
    ".kkk##+k",
    "..k##+k.",
    "..k#+k..",
    "...kk...",
    "..k#+k..",
    "..k++k..",
    "...kk...",
  ),
  shadow: [figure(16, 4, (x, y) => Number(Math.hypot(x / 8, y / 2) < 1))],
  glow: glow(20),
  halo: glow(56),
  puff: frames(5, puff),
  twinkle: frames(4, star(7)),
  impact: frames(4, star(21)),
  ring: frames(6, ring),
  slash: frames(5, slash),
  whirl: frames(7, whirl),
  bubble: frames(8, bubble),
  bolt: frames(3, bolt),
};
export type EffectName = keyof typeof EFFECTS;
