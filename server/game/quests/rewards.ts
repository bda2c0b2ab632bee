import { z } from "zod";
import { NPC_KINDS } from "../../../shared/content/ids.ts";
import { QUESTS } from "../../../shared/content/quests.ts";
import { canTake, take } from "../inventory/carrying.ts";
import { createItem } from "../inventory/item.ts";
import { addScore, SCORE_FOR } from "../life/score.ts";
import { characterSection } from "../saving/sections.ts";
import type { Character, World } from "../state.ts";
import { type System, tell } from "../system.ts";

const CLAIM_INTERVAL_STEPS = 60;

export function claimRewards(character: Character, world: World): void {
  for (const { npc, dialogueState } of world.quests) {
    if (dialogueState !== "DONE" || character.questRewardsClaimed.includes(npc)) continue;
    const { name, reward, rewardText } = QUESTS[npc];
    const item = createItem(reward);
    if (!canTake(character, item)) continue;
    character.questRewardsClaimed = [...character.questRewardsClaimed, npc];
    take(character, item, world);
    addScore(character, SCORE_FOR.quest);
    tell(world, character.id, "reward", `${name} is complete. You receive ${rewardText}.`);
  }
}

export const questRewards = {
  sections: [
    characterSection({
      key: "questRewardsClaimed",
      progress: [(character) => character.questRewardsClaimed],
      schema: z.array(z.enum(NPC_KINDS)),
      capture: (character) => [...character.questRewardsClaimed],
      restore(character, saved) {
        character.questRewardsClaimed = [...new Set(saved)];
      },
    }),
  ],

  stepCharacter(character, world) {
    if (world.playSteps % CLAIM_INTERVAL_STEPS === 0) claimRewards(character, world);
  },
} satisfies System;
