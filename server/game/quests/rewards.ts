import { z } from "zod";
import { NPC_KINDS, type NpcKind } from "../../../shared/content/ids.ts";
import { QUESTS } from "../../../shared/content/quests.ts";
import { canTake, take } from "../inventory/carrying.ts";
import { createItem } from "../inventory/item.ts";
import { addScore, SCORE_FOR } from "../life/score.ts";
import { creditPerks } from "../perks/perks.ts";
import { type Character, tell, type World } from "../state.ts";
import { characterSection, type System } from "../system.ts";

declare module "../state.ts" {
  interface Character {
    /** The reward of any other finished quest is owed, to one who was away or had no room. */
    questRewardsClaimed: NpcKind[];
  }
}

const CLAIM_INTERVAL_STEPS = 60;

export function claimRewards(character: Character, world: World): void {
  for (const { npc, dialogueState, goal } of world.quests) {
    if (dialogueState !== "DONE" || character.questRewardsClaimed.includes(npc)) continue;
    const { name, kind, reward, rewardText } = QUESTS[npc];
    const item = createItem(reward);
    if (!canTake(character, item)) continue;
    character.questRewardsClaimed.push(npc);
    take(character, item, world);
    creditPerks(character, kind, goal, world);
    addScore(character, SCORE_FOR.quest, world);
    tell(world, character.id, "reward", `${name} is complete. You receive ${rewardText}.`);
  }
}

export const questRewards: System = {
  sections: [
    characterSection({
      key: "questRewardsClaimed",
      phase: "pre-level",
      schema: z.array(z.enum(NPC_KINDS)),
      // Nothing is owed for quests that were over before the character existed.
      fresh(character, world) {
        const done = world.quests.filter(({ dialogueState }) => dialogueState === "DONE");
        character.questRewardsClaimed = done.map(({ npc }) => npc);
      },
      capture: (character) => [...character.questRewardsClaimed],
      restore(character, saved) {
        character.questRewardsClaimed = [...new Set(saved)];
      },
    }),
  ],

  stepCharacter(character, world) {
    if (world.playSteps % CLAIM_INTERVAL_STEPS === 0) claimRewards(character, world);
  },
};
