import { expect, test } from "vitest";
import { HitStop } from "../../../client/scene/hitStop.ts";
import { TILE } from "../../../shared/movement/units.ts";
import { packMotion } from "../../../shared/protocol/motion.ts";

/** The share of ten seconds for which the picture is held, with a blow on every frame. */
function heldShare({ tilesAway, isOwn }) {
  const hitStop = new HitStop();
  const enemy = { health: 9999, motion: packMotion(tilesAway * TILE, 0, 0) };
  let held = 0;
  for (let frame = 0; frame < 600; frame++) {
    const nowMs = (frame * 1000) / 60;
    enemy.health--;
    const fight = {
      body: { x: 0, y: 0 },
      health: 100,
      attack: isOwn ? frame : 0,
      enemies: [enemy],
    };
    if (hitStop.isHolding(nowMs)) held++;
    else hitStop.watch(fight, nowMs);
  }
  return held / 600;
}

test("the picture holds for a player's own close blows, and briefly however many land", () => {
  const share = heldShare({ tilesAway: 2, isOwn: true });
  expect(share).toBeGreaterThan(0.05);
  expect(share).toBeLessThan(0.15);
  expect(heldShare({ tilesAway: 8, isOwn: true })).toBe(0);
  expect(heldShare({ tilesAway: 2, isOwn: false })).toBe(0);
});
