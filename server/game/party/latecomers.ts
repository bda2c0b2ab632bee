// A new member starts with weapons that fit the party. They are starting weapons, which cannot be
// sold or dropped, so joining and leaving makes nothing.
import { z } from "zod";
import { isLastingWeapon, KIT_WEAPONS } from "../../../shared/content/bag.ts";
import { type ItemSpec, MAX_TIER } from "../../../shared/content/items.ts";
import { QUESTS } from "../../../shared/content/quests.ts";
import { replaceStack, take } from "../inventory/carrying.ts";
import { arePursesSpent } from "../inventory/gold.ts";
import { createItem } from "../inventory/item.ts";
import { worldSection } from "../saving/sections.ts";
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
  sections: [
    worldSection({
      key: "bestWeaponTiers",
      progress: [(world) => world.bestWeaponTiers],
      schema: z.partialRecord(z.enum(KIT_WEAPONS), z.int().min(1).max(MAX_TIER)),
      capture: (world) => world.bestWeaponTiers,
      restore(world, saved) {
        world.bestWeaponTiers = saved;
      },
    }),
  ],

  createCharacter(character, world) {
    for (const kind of KIT_WEAPONS) {
      lend(character, { kind, tier: world.bestWeaponTiers[kind] ?? 1 }, world);
    }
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
      if (!item || item.tier <= (world.bestWeaponTiers[item.kind] ?? 1)) continue;
      if (!KIT_WEAPONS.includes(item.kind)) continue;
      world.bestWeaponTiers = { ...world.bestWeaponTiers, [item.kind]: item.tier };
    }
  },
} satisfies System;
