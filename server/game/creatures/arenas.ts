// A hero in a living boss's arena is penned there. Only those who are penned are in the fight.
import { isInArena } from "../../../shared/movement/arena.ts";
import { alterBody } from "../../../shared/movement/body.ts";
import type { Character, Stage } from "../state.ts";
import { type System, tell } from "../system.ts";
import { type Creature, Doing, sendHome } from "./creature.ts";

/** It follows from the body's place, so it is not saved. */
function updatePen({ stage, body, health }: Character): void {
  const penned = Number(health > 0 && !!stage.boss && isInArena(stage.level.grid, body));
  if (penned !== body.penned) alterBody(body, { penned });
}

export const isArenaSealed = ({ heroes }: Stage): boolean =>
  heroes.some(({ body, health }) => body.penned && health > 0);

function endFight(stage: Stage, boss: Creature): void {
  // The next step sweeps them up. One of them may be what is being stepped now.
  for (const shot of stage.shots) if (shot.by === boss.id) shot.remainingSteps = 1;
  for (const hero of stage.heroes) updatePen(hero);
}

export const arenas = {
  openStage(stage) {
    stage.boss = stage.creatures.find(({ boss }) => boss);
  },

  enterStage: updatePen,

  stepCharacter(character) {
    if (character.stage.boss) updatePen(character);
  },

  onKill({ stage }, creature) {
    if (creature !== stage.boss) return;
    stage.boss = undefined;
    endFight(stage, creature);
  },

  /** Only a death resets a fight. One whose heroes have gone offline waits for them. */
  onDeath({ stage, body }, world) {
    const { boss } = stage;
    if (!boss || isArenaSealed(stage)) return;
    if (boss.doing < Doing.chase && !isInArena(stage.level.grid, body)) return;
    if (boss.health < boss.maxHealth) {
      for (const { id } of stage.heroes)
        tell(world, id, "info", `${boss.kind.name} is whole again.`);
    }
    sendHome(boss);
    boss.health = boss.maxHealth;
    boss.phase = 0;
    stage.sleepRevision++;
    endFight(stage, boss);
  },
} satisfies System;
