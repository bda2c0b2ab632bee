import { type Brush, bands, block, crags, disc, ridge, scatter } from "../kit/paint.ts";
import { blankCanvas, drawSprite } from "../kit/spriteCanvas.ts";

const SKY = [
  "#120b24",
  "#1a1033",
  "#261545",
  "#381b54",
  "#542260",
  "#7c2c63",
  "#b04060",
  "#e0684f",
  "#f59a4a",
];
const GOLD = { light: "#fff3c0", middle: "#f0b03a", dark: "#b06c24" };

/** The title's picture: four mortals on a ledge of the Underworld, looking up at Olympus. */
export function paintOlympus(
  width: number,
  height: number,
): (brush: Brush, seconds: number) => void {
  const isTall = height > width;
  const peak = {
    x: Math.round(width * (isTall ? 0.62 : 0.74)),
    y: Math.round(height * (isTall ? 0.36 : 0.24)),
  };
  const ledge = { right: Math.round(width * (isTall ? 0.78 : 0.47)) + 20, y: height - 26 };

  const sky = blankCanvas(width, height);
  bands(sky, SKY);
  for (const radius of [78, 56, 38, 25]) disc(sky, "#ffd98a14", peak.x, peak.y - 10, radius);

  const mountain = blankCanvas(width, height);
  ridge(
    mountain,
    "#6b2c62",
    "#a8466a",
    (x) => height * 0.74 - crags(x / 34) * 34 - crags(x / 7) * 5,
  );
  paintMountain(mountain, peak);
  paintTemple(mountain, peak.x, peak.y);

  const ground = blankCanvas(width, height);
  ridge(
    ground,
    "#2a163c",
    "#5c2a58",
    (x) => height - 22 - crags(x / 23 + 40) * 30 - crags(x / 5) * 5,
  );
  for (let row = 0; row < 20; row++) {
    block(ground, row < 10 ? "#f05a241a" : "#ff8a2e38", 0, height - 20 + row * 0.8, width, height);
  }
  ridge(ground, "#170f22", "#b8483c", (x) => {
    if (x < ledge.right) return ledge.y;
    return Math.min(ledge.y + (x - ledge.right) * 1.6, height - 4 - crags(x / 9) * 9);
  });
  for (let stone = 0; stone < ledge.right / 3; stone++) {
    const depth = scatter(stone + 500) ** 2 * 22;
    block(
      ground,
      "#2e1c3a",
      scatter(stone) * (ledge.right - 6),
      ledge.y + 2 + depth,
      2 + (stone % 4),
    );
  }

  return (brush, seconds) => {
    brush.drawImage(sky.canvas, 0, 0);
    paintStars(brush, seconds);
    paintClouds(brush, seconds * 1.2, height * 0.42, ["#6a2f72", "#54265f"], 11);
    brush.drawImage(mountain.canvas, 0, 0);
    paintClouds(brush, seconds * 2.5, height * 0.66, ["#f6a984", "#b9587a"], 57);
    brush.drawImage(ground.canvas, 0, 0);

    const at = (fromEdge: number) => ({ x: ledge.right - fromEdge, y: ledge.y });
    drawSprite(brush, "column", at(198), seconds);
    drawSprite(brush, "urn", at(131), seconds);
    drawSprite(brush, "shrine", at(106), seconds, { animation: "lit" });
    for (let variant = 0; variant < 4; variant++) {
      drawSprite(brush, "hero", at(12 + 20 * variant), seconds + variant * 0.3, { variant });
    }
    drawSprite(brush, "tortoise", at(160), seconds);
    paintEmbers(brush, seconds);
  };
}

function paintMountain(brush: Brush, peak: { x: number; y: number }): void {
  const { height } = brush.canvas;
  for (let y = peak.y; y < height; y++) {
    const depth = y - peak.y;
    const spread = 21 + depth * 0.5 + depth * depth * 0.0022;
    const rough = Math.min(1, depth / 24);
    const left = peak.x - spread - rough * (crags(y / 13) * 13 + crags(y / 3) * 3);
    const right = peak.x + spread + rough * (crags(y / 11 + 90) * 13 + crags(y / 3 + 9) * 3);
    const spine = peak.x + (crags(y / 16 + 30) - 0.4) * depth * 0.42;
    for (let x = Math.round(left); x < right; x++) {
      const gully = crags(((x - peak.x) / spread) * 9 + 50 + crags(y / 9) * 0.7);
      const isSnow = depth < 14 + gully * 44;
      const light = (x < spine ? 2 : 0) + (gully > 0.52 ? 1 : 0);
      const ramp = isSnow
        ? ["#8f7cc0", "#a996d2", "#f3cfd0", "#fff0dc"]
        : ["#2c1c50", "#35225c", "#523070", "#673a7c"];
      block(brush, ramp[light] ?? "", x, y);
    }
  }
}

function paintTemple(brush: Brush, x: number, floor: number): void {
  block(brush, GOLD.dark, x - 20, floor - 2, 40, 2);
  block(brush, GOLD.light, x - 18, floor - 4, 36, 2);
  block(brush, "#e07a34", x - 15, floor - 17, 30, 13);
  for (let column = -16; column <= 14; column += 6) {
    block(brush, GOLD.light, x + column, floor - 17, 2, 13);
  }
  block(brush, GOLD.middle, x - 18, floor - 19, 36, 2);
  for (let row = 0; row < 7; row++) {
    const half = 20 - row * 3;
    block(brush, GOLD.light, x - half, floor - 20 - row, 2 * half);
    if (row > 0 && half > 6)
      block(brush, GOLD.middle, x - half + 6, floor - 20 - row, 2 * half - 12);
  }
}

function paintStars(brush: Brush, seconds: number): void {
  const { width, height } = brush.canvas;
  for (let star = 0; star < (width * height) / 1100; star++) {
    const isBright = Math.sin(seconds * (0.6 + scatter(star + 70)) + star) > 0.6;
    const y = scatter(star + 1000) ** 1.6 * height * 0.55;
    block(brush, isBright ? "#fff3d6" : "#8a74b4", scatter(star) * width, y);
  }
}

function paintClouds(
  brush: Brush,
  drift: number,
  y: number,
  [lit, shade]: [string, string],
  seed: number,
): void {
  const span = brush.canvas.width + 160;
  const count = Math.round(span / 105);
  for (let cloud = 0; cloud < count; cloud++) {
    const left =
      Math.round((((cloud + scatter(seed + cloud) * 0.6) / count) * span + drift) % span) - 120;
    const base = Math.round(y + (scatter(seed + cloud + 20) - 0.5) * 52);
    const length = 50 + scatter(seed + cloud + 40) * 50;
    for (let x = 0; x < length; x++) {
      const puff = Math.abs(Math.sin(x / 5.5 + cloud)) * 4;
      const rise = Math.ceil(Math.sin((x / length) * Math.PI) * (6 + puff));
      block(brush, shade, left + x, base - rise, 1, rise + 1);
      block(brush, lit, left + x, base - rise, 1, Math.ceil(rise / 2));
    }
  }
}

function paintEmbers(brush: Brush, seconds: number): void {
  const { width, height } = brush.canvas;
  for (let ember = 0; ember < width / 12; ember++) {
    const age = (seconds * (0.05 + scatter(ember + 300) * 0.08) + scatter(ember + 600)) % 1;
    const x = scatter(ember + 900) * width + Math.sin(seconds + ember) * 4;
    block(brush, age < 0.5 ? "#ffc25a" : "#d9523c", x, height - age * height * 0.45);
  }
}
