// One hero against one boss, on Normal.
import { allArenas } from "../../../scripts/balance/arenas.ts";
import { BotRun, newDocument } from "../../../scripts/balance/botRun.ts";
import { createItem, slotsOf } from "../../../server/game/inventory/item.ts";
import { SHIELD_STEPS } from "../../../shared/content/items.ts";
import { placeBody } from "../../../shared/movement/body.ts";
import { Button } from "../../../shared/movement/buttons.ts";
import { stepsIn, TILE } from "../../../shared/movement/units.ts";

const newRun = (seed = "duels") => new BotRun(newDocument("duels"), 1, { seed, style: "hasty" });

export const ARENAS = allArenas(newRun().game.world.labyrinthPlan);

/** Before the boss, whose guards are dead, with one weapon and nothing to pick up or buy. */
function meet(level, weapon, seed) {
  const run = newRun(seed);
  const { game } = run;
  const [hero] = game.world.online;
  game.world.killedEnemyIds = new Set(
    level.enemies.filter(({ boss }) => !boss).map(({ id }) => id),
  );
  game.world.collectedLootIds = new Set(level.lootSpots.map(({ id }) => id));
  game.act(hero.id, { type: "tp", level: level.id });
  Object.assign(hero, { gold: 0, slots: slotsOf([createItem(weapon)]) });
  const { boss } = hero.stage;
  placeBody(hero.body, { x: boss.x + 2 * TILE, y: boss.y });
  return { run, game, hero, boss };
}

/** The sword's tier is the level's rank. */
export function duel(level, seed) {
  const { run, hero } = meet(level, { kind: "SWORD", tier: level.rank }, seed);
  run.playUntil(() => run.fights.length > 0, 240);
  return { ...run.fights[0], health: hero.health };
}

/** It walks up to the boss and turns to face it, but never gets out of the way. */
export function holdAttack(level, kind) {
  const { game, hero, boss } = meet(level, { kind, tier: 3 });
  hero.shieldSteps = SHIELD_STEPS;
  for (let step = 0; step < stepsIn(240) && hero.health > 0 && boss.health > 0; step++) {
    const across = boss.x - hero.body.x;
    const staysPut = Math.abs(across) < 2 * TILE && across * hero.body.facing >= 0;
    const walk = staysPut ? 0 : across > 0 ? Button.right : Button.left;
    game.hold(hero.id, walk | Button.attack | Button.special | Button.area);
    game.step();
  }
  return { won: boss.health === 0, died: hero.health === 0 };
}
