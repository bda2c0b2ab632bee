import { PASSAGE_COVERS } from "../../../shared/content/passage.ts";
import { type Brush, bands, block, crags, disc, ridge, scatter } from "../kit/paint.ts";
import { blankCanvas, drawSprite } from "../kit/spriteCanvas.ts";

export const CAVE = { width: 320, height: 128 };
const FLOOR_Y = 116;
const GAP = 47;

export interface CaveMoment {
  seconds: number;
  /** Covers reached, with a fraction during a dash. Below zero the hero is still walking in. */
  progress: number;
  colour: number;
  cyclops: "idle" | "watching" | "roaring";
}

const coverX = (cover: number) => 42 + cover * GAP;

export function paintCave(): (brush: Brush, moment: CaveMoment) => void {
  const { width, height } = CAVE;
  const back = blankCanvas(width, height);
  bands(back, ["#150e20", "#1d1329", "#281833", "#371e3b", "#4a253f"]);
  for (const radius of [84, 62, 44]) disc(back, "#f05a2410", width / 2, 70, radius);
  for (const radius of [58, 42, 28]) disc(back, "#ffe98a22", width, FLOOR_Y - 18, radius);
  ridge(back, "#2a1a36", "#4a2c4c", (x) => 92 - crags(x / 14 + 3) * 38 - crags(x / 4) * 6);

  const front = blankCanvas(width, height);
  ridge(
    front,
    "#21152e",
    "#6a3a50",
    (x) => 86 + crags(x / 9 + 20) * 5 + Math.abs(x - width / 2) / 14,
  );
  ridge(front, "#170f22", "#8a4a4c", () => FLOOR_Y);
  for (let x = 0; x < width; x++) {
    block(front, "#0e0916", x, 0, 1, 4 + crags(x / 5 + 60) ** 4 * 24 + crags(x / 30) * 6);
    if (x % 5 === 0) block(front, "#2e1c3a", x, FLOOR_Y + 2 + scatter(x) * 9, 3);
  }

  return (brush, { seconds, progress, colour, cyclops }) => {
    brush.drawImage(back.canvas, 0, 0);
    drawSprite(brush, "cyclops-bust", { x: width / 2, y: 92 }, seconds, { animation: cyclops });
    brush.drawImage(front.canvas, 0, 0);
    drawSprite(brush, "torch", { x: 96, y: 92 }, seconds);
    drawSprite(brush, "torch", { x: width - 96, y: 92 }, seconds);
    for (let cover = 0; cover < PASSAGE_COVERS; cover++) {
      drawSprite(brush, "boulder", { x: coverX(cover), y: FLOOR_Y }, 0);
    }
    drawSprite(brush, "door", { x: coverX(PASSAGE_COVERS) + 14, y: FLOOR_Y }, seconds);
    const moving = progress < 0 ? "run" : "dash";
    const resting = cyclops === "roaring" ? "hurt" : "crouch";
    drawSprite(brush, "hero", { x: coverX(progress), y: FLOOR_Y + 2 }, seconds, {
      animation: Number.isInteger(progress) ? resting : moving,
      variant: colour,
    });
  };
}
