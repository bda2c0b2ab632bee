import { tsImport } from "tsx/esm/api";
import { expect, test } from "vitest";
import * as bossKinds from "../../../shared/content/enemies/bosses.ts";

// These take millions of steps, which vitest's own loader runs five times slower.
const { ARENAS, duel, holdAttack } = await tsImport("./duels.ts", import.meta.url);
const { Camper } = await tsImport("../../../scripts/balance/safeSpots.ts", import.meta.url);

const byBoss = ARENAS.map((level) => [level.enemies.find(({ boss }) => boss).kind, level]);

test("every boss is met here", () => {
  expect(byBoss.map(([kind]) => kind).sort()).toEqual(
    Object.values(bossKinds)
      .map(({ id }) => id)
      .sort(),
  );
});

test.each(byBoss)(
  "a bot that dodges beats %s on one life, with no shield or potion",
  (_kind, level) => {
    expect(duel(level)).toMatchObject({ won: true });
  },
);

test.each(["SWORD", "AXE", "BOW"])(
  "one that only holds attack loses to Zeus, with the best %s and a shield",
  (weapon) => {
    expect(
      holdAttack(
        ARENAS.find(({ id }) => id === "level3"),
        weapon,
      ),
    ).toEqual({ won: false, died: true });
  },
);

test.each(byBoss)(
  "an archer with a Spirit and every shield has no safe spot from %s",
  (_kind, level) => {
    const kit = { weapon: "BOW", pet: "Spirit", crouches: true };
    const { spots, tried } = new Camper("duels").safeSpotsIn(level, [kit]);
    expect([spots, tried > 50]).toEqual([[], true]);
  },
);
