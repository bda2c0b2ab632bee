import { z } from "zod";
import { PERK_IDS, type PerkId } from "../../../shared/content/ids.ts";
import {
  MAX_ACTIVE_PERKS,
  PERKS,
  SHIELD_MASTER_STEPS,
  THICK_SKIN_HEALTH,
} from "../../../shared/content/perks.ts";
import type { Deed } from "../../../shared/content/quests.ts";
import { characterSection } from "../saving/sections.ts";
import type { Character, Perk, World } from "../state.ts";
import { refreshStats } from "../stats.ts";
import { type System, tell } from "../system.ts";

const perkOf = ({ perks }: Character, id: PerkId) => perks[PERK_IDS.indexOf(id)] as Perk;

function putPerk(character: Character, perk: Perk): void {
  character.perks = character.perks.with(PERK_IDS.indexOf(perk.id), perk);
}

export const hasPerk = (character: Character, id: PerkId): boolean => perkOf(character, id).active;

function creditPerks(character: Character, deed: Deed, amount: number, world: World): void {
  for (const perk of character.perks) {
    const { name, goal, deed: counted } = PERKS[perk.id];
    if (counted !== deed || perk.unlocked) continue;
    const progress = Math.min(goal, perk.progress + amount);
    putPerk(character, { ...perk, progress, unlocked: progress === goal });
    if (progress === goal)
      tell(world, character.id, "reward", `Perk unlocked: ${name}. Choose it at a shrine.`);
  }
}

export function whyNotPerks(character: Character, ids: readonly PerkId[]): string | undefined {
  if (new Set(ids).size > MAX_ACTIVE_PERKS)
    return `At most ${MAX_ACTIVE_PERKS} perks can be active.`;
  const locked = ids.find((id) => !perkOf(character, id).unlocked);
  return locked && `${PERKS[locked].name} is not unlocked yet.`;
}

export function choosePerks(character: Character, ids: readonly PerkId[], world: World): void {
  character.perks = character.perks.map((perk) => ({ ...perk, active: ids.includes(perk.id) }));
  refreshStats(character, world);
}

const flag = z.boolean().default(false);

export const perks = {
  sections: [
    characterSection({
      key: "perks",
      progress: [(character) => character.perks],
      schema: z.array(
        z.object({
          id: z.enum(PERK_IDS),
          progress: z.int().min(0).default(0),
          unlocked: flag,
          active: flag,
        }),
      ),
      capture: (character) => [...character.perks],
      restore(character, saved, _world, note) {
        for (const { id, progress, ...perk } of saved) {
          const { goal } = PERKS[id];
          const others = character.perks.filter((other) => other.active && other.id !== id);
          const unlocked = perk.unlocked || progress >= goal;
          const active = perk.active && unlocked && others.length < MAX_ACTIVE_PERKS;
          putPerk(character, { id, progress: Math.min(progress, goal), unlocked, active });
          if (perk.active !== active)
            note(`perks: ${id} is locked or one too many, and is not active`);
        }
      },
    }),
  ],

  onDeed: creditPerks,

  modifyStats(stats, character) {
    if (hasPerk(character, "thickSkin")) stats.maxHealth += THICK_SKIN_HEALTH;
    if (hasPerk(character, "shieldMaster")) stats.shieldSteps += SHIELD_MASTER_STEPS;
  },
} satisfies System;
