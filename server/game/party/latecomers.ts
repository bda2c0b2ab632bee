import { isLastingWeapon } from "../../../shared/content/bag.ts";
import type { ItemSpec } from "../../../shared/content/items.ts";
import { QUESTS } from "../../../shared/content/quests.ts";
import { replaceStack, take } from "../inventory/carrying.ts";
import { arePursesSpent } from "../inventory/gold.ts";
import { createItem } from "../inventory/item.ts";
import type { Character, World } from "../state.ts";
import type { System } from "../system.ts";

const LOOK_INTERVAL_STEPS = 60;

function lend(character: Character, spec: ItemSpec, world: World): void {
  const weapon = createItem(spec, true);
  const held = character.slots.find((item) => item?.kind === weapon.kind);
  if (!held) take(character, weapon, world);
  else if (held.tier < weapon.tier) replaceStack(character, held, weapon);
}

export const latecomers = {
  createCharacter(character, world) {
    lend(character, { kind: "SWORD", tier: world.bestSwordTier }, world);
    lend(character, { kind: "BOW", tier: world.bestBowTier }, world);
    // Any other reward is owed, as it is to a member who was away.
    for (const { npc, dialogueState } of world.quests) {
      if (dialogueState !== "DONE") continue;
      const { reward } = QUESTS[npc];
      if (isLastingWeapon(reward.kind)) lend(character, reward, world);
      else if (!arePursesSpent(world)) continue;
      character.questRewardsClaimed = [...character.questRewardsClaimed, npc];
    }
  },

  stepCharacter({ slots }, world) {
    if (world.playSteps % LOOK_INTERVAL_STEPS !== 0) return;
    for (const item of slots) {
      if (item?.kind === "SWORD") world.bestSwordTier = Math.max(world.bestSwordTier, item.tier);
      if (item?.kind === "BOW") world.bestBowTier = Math.max(world.bestBowTier, item.tier);
    }
  },
} satisfies System;
