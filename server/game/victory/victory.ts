import { z } from "zod";
import type { WinTier } from "../../../shared/content/ids.ts";
import { LEVELS } from "../../../shared/content/levels/index.ts";
import { LEGEND_QUESTS, ZEUS_ID } from "../../../shared/content/winTiers.ts";
import { questsCompleted } from "../quests/quests.ts";
import {
  type Character,
  characterProgressed,
  raiseCheckpoint,
  tell,
  type World,
  worldProgressed,
} from "../state.ts";
import { accept, characterSection, type System, worldSection } from "../system.ts";
import { levelIdOf } from "../travel/stages.ts";

declare module "../state.ts" {
  interface World {
    /** Once set, it is never cleared, and play goes on. */
    completed: boolean;
  }
}

const BOSS_IDS = LEVELS.flatMap(({ enemies }) =>
  enemies.filter(({ boss }) => boss).map(({ id }) => id),
);

export const bossesDefeated = (world: World): string[] =>
  BOSS_IDS.filter((id) => world.killedEnemyIds.has(id));

/** Derived, so that bosses and quests finished after the win still raise it. */
export function winTierOf(world: World): WinTier | undefined {
  if (!world.completed) return undefined;
  if (bossesDefeated(world).length < BOSS_IDS.length) return "VICTORY";
  return questsCompleted(world) >= LEGEND_QUESTS ? "LEGEND" : "GLORY";
}

function win(character: Character, world: World): void {
  world.completed = true;
  for (const member of world.online) {
    if (member.activity !== "playing") continue;
    member.activity = "won";
    characterProgressed(member, world);
  }
  tell(world, null, "reward", "Zeus has fallen!");
  worldProgressed(world);
  raiseCheckpoint(character, "win", world);
}

export const victory: System = {
  sections: [
    worldSection({
      key: "completed",
      phase: "pre-level",
      schema: z.boolean(),
      fresh(world) {
        world.completed = false;
      },
      capture: (world) => world.completed,
      restore(world, saved) {
        world.completed = saved;
      },
    }),

    characterSection({
      key: "onWinScreen",
      phase: "post-player",
      after: ["health"],
      schema: z.boolean(),
      fresh() {},
      capture: (character) => character.activity === "won",
      restore(character, saved, world) {
        if (saved && world.completed && character.health > 0) character.activity = "won";
      },
    }),
  ],

  actions: {
    leaveWinScreen(character, _action, world) {
      character.activity = "playing";
      characterProgressed(character, world);
      return accept();
    },
  },

  // An imported save can have Zeus dead and no win recorded.
  enterStage(character, world) {
    const inPalace = character.stage.level.id === levelIdOf(ZEUS_ID);
    if (inPalace && !world.completed && world.killedEnemyIds.has(ZEUS_ID)) win(character, world);
  },

  onKill(character, { id }, world) {
    if (id === ZEUS_ID) win(character, world);
  },
};
