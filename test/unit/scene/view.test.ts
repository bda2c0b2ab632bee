import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { Camera } from "../../../client/scene/camera.ts";
import { viewportFor } from "../../../client/scene/viewport.ts";

const VIEW = { width: 480, height: 270 };
const LEVEL = { width: 2000, height: 1000 };
const FRAME_MS = 1000 / 60;

describe("the viewport", () => {
  it("is 480 by 270 on a full HD screen", () => {
    expect(viewportFor({ width: 1920, height: 1080 })).toEqual({ zoom: 4, ...VIEW });
  });

  it("covers any screen with whole pixels and leaves room to play", () => {
    const side = fc.integer({ min: 320, max: 5120 });
    const covers = fc.property(side, side, (width, height) => {
      const view = viewportFor({ width, height });
      expect(Number.isInteger(view.zoom)).toBe(true);
      expect(view.width * view.zoom - width).toSatisfy((spare) => spare >= 0 && spare < view.zoom);
      expect(view.height * view.zoom).toBeGreaterThanOrEqual(height);
      expect(view.width).toBeGreaterThanOrEqual(256);
      expect(view.height).toBeGreaterThanOrEqual(216);
    });
    fc.assert(covers, { seed: 1 });
  });
});

describe("the camera", () => {
  const cameraAt = (x, y, level = LEVEL) => {
    const camera = new Camera(level);
    camera.follow({ x, y, grounded: true }, VIEW, FRAME_MS);
    return camera;
  };

  it("looks ahead of a runner, who then holds still on screen", () => {
    const camera = cameraAt(500, 500);
    const columns = Array.from({ length: 240 }, (_, frame) => {
      const x = 500 + frame * 2.25;
      camera.follow({ x, y: 500, grounded: true }, VIEW, FRAME_MS);
      return Math.round(x) - camera.left;
    });
    expect(new Set(columns.slice(120)).size).toBe(1);
    expect(columns.at(-1)).toBeLessThan(VIEW.width / 2 - 20);
  });

  it("stays level through a jump, and keeps a long fall in sight", () => {
    const camera = cameraAt(500, 300);
    const { top } = camera;
    for (let y = 300; y > 244; y -= 3)
      camera.follow({ x: 500, y, grounded: false }, VIEW, FRAME_MS);
    expect(camera.top).toBe(top);
    for (let y = 244; y < 900; y += 6.25) {
      camera.follow({ x: 500, y, grounded: false }, VIEW, FRAME_MS);
      expect(camera.sees(500, y + 48, 0)).toBe(true);
    }
  });

  it("cuts to a respawn, and never shows past the level's edge", () => {
    const camera = cameraAt(500, 500);
    camera.follow({ x: 1990, y: 990, grounded: true }, VIEW, FRAME_MS);
    expect([camera.left, camera.top]).toEqual([2000 - 480, 1000 - 270]);
  });

  it("centres a room that is smaller than the screen", () => {
    expect(cameraAt(10, 10, { width: 400, height: 250 })).toMatchObject({ left: -40, top: -10 });
  });
});
