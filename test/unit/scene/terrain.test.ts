import { describe, expect, it } from "vitest";
import { insetOf, Open, openSides } from "../../../client/art/terrain/autotile.ts";
import { hazardLookAt } from "../../../client/art/terrain/hazards.ts";
import { TERRAIN_STYLES } from "../../../client/art/terrain/styles.ts";
import { terrainOf } from "../../../client/art/terrain/terrain.ts";
import { gridOf } from "../../support/grid.ts";

describe("auto-tiling", () => {
  const step = gridOf("    ", "  ##", "####", "####").grid;

  it("outlines rock where it meets air, but not at the level's border", () => {
    expect(openSides(step, 3, 1)).toBe(Open.top | Open.topLeft | Open.topRight);
    expect(openSides(step, 2, 2)).toBe(Open.topLeft);
    expect(openSides(step, 0, 3)).toBe(0);
  });

  it("rounds an outer corner and joins the outlines at an inner one", () => {
    const [outer, inner] = [openSides(step, 2, 1), openSides(step, 2, 2)];
    expect(insetOf(outer, 0, 0, 5)).toBeLessThan(0);
    expect([insetOf(outer, 8, 0, 5), insetOf(outer, 0, 8, 5)]).toEqual([0, 0]);
    expect([insetOf(inner, 0, 0, 5), insetOf(inner, 8, 0, 5)]).toEqual([0, 8]);
  });

  it("fills a basin with lava, and sets open ground on fire", () => {
    const grid = gridOf("        ", "#^^# ^^ ", "########").grid;
    expect(hazardLookAt(grid, "underworld", 1, 1)).toBe("lava");
    expect(hazardLookAt(grid, "underworld", 5, 1)).toBe("flames");
  });

  it.each(Object.keys(TERRAIN_STYLES))("shows no seam between the chunks of the %s", (region) => {
    const paint = terrainOf(gridOf("##H ", " =H ", "  H#", "####").grid, region);
    const [whole, quarter] = [paint(0, 0, 4), paint(2, 2, 2)];
    expect(quarter.data.some((byte) => byte > 0)).toBe(true);
    for (let y = 0; y < 32; y++) {
      const start = ((32 + y) * 64 + 32) * 4;
      expect(quarter.data.slice(y * 128, (y + 1) * 128)).toEqual(
        whole.data.slice(start, start + 128),
      );
    }
  });
});
