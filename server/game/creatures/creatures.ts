import type { CreatureKind } from "../../../shared/content/enemies/creatureKind.ts";
import { ENEMIES } from "../../../shared/content/enemies/index.ts";
import { NPCS } from "../../../shared/content/npcs.ts";
import { type Point, TILE } from "../../../shared/movement/units.ts";
import { idSetSection } from "../saving/sections.ts";
import type { Stage, World } from "../state.ts";
import type { System } from "../system.ts";
import { spotChecker } from "../travel/stages.ts";
import { isArenaSealed } from "./arenas.ts";
import { stepCreature } from "./behaviour.ts";
import { type Creature, calm, createCreature, sendHome } from "./creature.ts";

// A little more than half a screen.
const WAKE_ACROSS = 18 * TILE;
const WAKE_UP_AND_DOWN = 11 * TILE;
const WAKE_INTERVAL_STEPS = 8;

function isWatched({ x, y }: Point, { heroes }: Stage): boolean {
  for (const { body } of heroes) {
    if (Math.abs(body.x - x) <= WAKE_ACROSS && Math.abs(body.y - y) <= WAKE_UP_AND_DOWN)
      return true;
  }
  return false;
}

/** Out of sight it goes home, so that an unhurt sleeper needs no place in the save. */
function fallAsleep(creature: Creature, stage: Stage): void {
  stage.sleepRevision++;
  creature.awake = false;
  if (isWatched(creature.home, stage)) calm(creature);
  else sendHome(creature);
}

function wakeTheNear(stage: Stage): void {
  const { awake } = stage;
  let count = 0;
  for (const creature of stage.creatures) {
    if (creature.health === 0) continue;
    if (isWatched(creature, stage) || (creature.boss && isArenaSealed(stage))) {
      if (!creature.awake) stage.sleepRevision++;
      creature.awake = true;
      awake[count++] = creature;
    } else if (creature.awake) fallAsleep(creature, stage);
  }
  if (awake.length > count) awake.length = count;
}

function enemiesOf({ level }: Stage, world: World): Creature[] {
  if (world.clearedRooms.has(level.id)) return [];
  return level.enemies
    .filter(({ id }) => !world.killedEnemyIds.has(id))
    .map((spawn) => {
      const kind = ENEMIES.get(spawn.kind) as CreatureKind;
      return createCreature(spawn, kind, { boss: spawn.boss, rank: level.rank }, world.difficulty);
    });
}

export const creatures = {
  sections: [idSetSection("killedEnemyIds", (world) => spotChecker("enemies", world))],

  openStage(stage, world) {
    const enemies = enemiesOf(stage, world);
    const npcs = stage.level.npcs
      .filter(({ id }) => !world.killedNpcIds.has(id))
      .map((spot) =>
        createCreature(spot, NPCS[spot.kind].creature, { npc: spot.kind }, world.difficulty),
      );
    stage.creatures = [...enemies, ...npcs];
    stage.enemiesLeft = enemies.length;
  },

  stepStage(stage, world) {
    if (world.playSteps % WAKE_INTERVAL_STEPS === 0) wakeTheNear(stage);
    for (const creature of stage.awake) {
      if (creature.health > 0) stepCreature(creature, stage, world);
    }
  },

  onKill({ stage }, { id, npc }, world) {
    if (npc) return;
    world.killedEnemyIds = new Set(world.killedEnemyIds).add(id);
    stage.enemiesLeft--;
  },
} satisfies System;
