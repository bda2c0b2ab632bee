import { OLYMPUS_BOSS_HEALTH } from "../../../shared/content/difficulty.ts";
import type { CreatureKind } from "../../../shared/content/enemies/creatureKind.ts";
import { ENEMIES } from "../../../shared/content/enemies/index.ts";
import { NPCS } from "../../../shared/content/npcs.ts";
import { type Point, TILE } from "../../../shared/movement/units.ts";
import { knownIds, savedIds } from "../savedValues.ts";
import type { Stage, World } from "../state.ts";
import { type System, worldSection } from "../system.ts";
import { spotChecker } from "../travel/stages.ts";
import { stepCreature } from "./behaviour.ts";
import { begin, type Creature, createCreature, Doing } from "./creature.ts";

declare module "../state.ts" {
  interface World {
    killedEnemyIds: Set<string>;
  }
  interface Stage {
    /** Those alive when the level was built. One that is killed stays, at zero health. */
    creatures: Creature[];
    /** The only ones that think, move or can be hit. */
    awake: Creature[];
    enemiesLeft: number;
    /** Moves when a creature wakes, falls asleep or is hurt in its sleep. */
    stirs: number;
  }
}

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
  begin(creature, Doing.rest, 0);
  stage.stirs++;
  creature.awake = false;
  creature.facing = -1;
  creature.move = 0;
  creature.aimX = 0;
  creature.aimY = 0;
  creature.cooldownSteps.fill(0);
  creature.trail.length = 0;
  if (isWatched(creature.home, stage)) return;
  creature.x = creature.home.x;
  creature.y = creature.home.y;
}

function wakeTheNear(stage: Stage): void {
  const { awake } = stage;
  let count = 0;
  for (const creature of stage.creatures) {
    if (creature.health === 0) continue;
    if (isWatched(creature, stage)) {
      if (!creature.awake) stage.stirs++;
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
      const bossHealth = kind.bossHealth * (level.region === "olympus" ? OLYMPUS_BOSS_HEALTH : 1);
      const health = spawn.boss ? bossHealth : kind.health;
      return createCreature(spawn, kind, { boss: spawn.boss, health }, world);
    });
}

export const creatures: System = {
  transient: [
    "stage.awake",
    "stage.enemiesLeft",
    "stage.stirs",
    ...["id", "kind", "npc", "boss", "home", "maxHealth", "trail"].map(
      (field) => `stage.creatures.${field}`,
    ),
  ],
  sections: [
    worldSection({
      key: "killedEnemyIds",
      phase: "pre-level",
      after: ["labyrinth"],
      schema: savedIds,
      fresh(world) {
        world.killedEnemyIds = new Set();
      },
      capture: (world) => [...world.killedEnemyIds],
      restore(world, saved, note) {
        world.killedEnemyIds = knownIds(
          saved,
          spotChecker("enemies", world),
          "killedEnemyIds",
          note,
        );
      },
    }),
  ],

  openStage(stage, world) {
    const enemies = enemiesOf(stage, world);
    const npcs = stage.level.npcs
      .filter(({ id }) => !world.killedNpcIds.has(id))
      .map((spot) => createCreature(spot, NPCS[spot.kind].creature, { npc: spot.kind }, world));
    stage.creatures = [...enemies, ...npcs];
    stage.awake = [];
    stage.stirs = 0;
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
    world.killedEnemyIds.add(id);
    stage.enemiesLeft--;
  },
};
