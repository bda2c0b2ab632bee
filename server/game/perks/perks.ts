import { z } from "zod";
import { PERK_IDS, type PerkId } from "../../../shared/content/ids.ts";
import {
  MAX_ACTIVE_PERKS,
  PERKS,
  SHIELD_MASTER_STEPS,
  THICK_SKIN_HEALTH,
} from "../../../shared/content/perks.ts";
import type { Deed } from "../../../shared/content/quests.ts";
import { type Character, characterProgressed, tell, type World } from "../state.ts";
import { effectsChanged } from "../stats.ts";
import { characterSection, type System } from "../system.ts";

interface PerkProgress {
  readonly id: PerkId;
  progress: number;
  unlocked: boolean;
  active: boolean;
}

declare module "../state.ts" {
  interface Character {
    /** In the order of PERK_IDS. */
    perks: PerkProgress[];
  }
}

const perkOf = ({ perks }: Character, id: PerkId) => perks[PERK_IDS.indexOf(id)] as PerkProgress;

export const hasPerk = (character: Character, id: PerkId): boolean => perkOf(character, id).active;

export function creditPerks(character: Character, deed: Deed, amount: number, world: World): void {
  for (const perk of character.perks) {
    const { name, goal, deed: counted } = PERKS[perk.id];
    if (counted !== deed || perk.unlocked) continue;
    perk.progress = Math.min(goal, perk.progress + amount);
    perk.unlocked = perk.progress === goal;
    if (perk.unlocked)
      tell(world, character.id, "reward", `Perk unlocked for your next try: ${name}.`);
    characterProgressed(character, world);
  }
}

export function whyNotPerks(character: Character, ids: readonly PerkId[]): string | undefined {
  if (new Set(ids).size > MAX_ACTIVE_PERKS)
    return `At most ${MAX_ACTIVE_PERKS} perks can be active.`;
  const locked = ids.find((id) => !perkOf(character, id).unlocked);
  return locked && `${PERKS[locked].name} is not unlocked yet.`;
}

export function choosePerks(character: Character, ids: readonly PerkId[], world: World): void {
  for (const perk of character.perks) perk.active = ids.includes(perk.id);
  effectsChanged(character, world);
}

const flag = z.boolean().default(false);

export const perks: System = {
  sections: [
    characterSection({
      key: "perks",
      phase: "pre-level",
      schema: z.array(
        z.object({
          id: z.enum(PERK_IDS),
          progress: z.int().min(0).default(0),
          unlocked: flag,
          active: flag,
        }),
      ),
      fresh(character) {
        character.perks = PERK_IDS.map((id) => ({
          id,
          progress: 0,
          unlocked: false,
          active: false,
        }));
      },
      capture: (character) => character.perks.map((perk) => ({ ...perk })),
      restore(character, saved, _world, note) {
        for (const { id, progress, unlocked, active } of saved) {
          const perk = perkOf(character, id);
          const others = character.perks.filter((other) => other.active && other !== perk);
          perk.progress = Math.min(progress, PERKS[id].goal);
          perk.unlocked = unlocked || progress >= PERKS[id].goal;
          perk.active = active && perk.unlocked && others.length < MAX_ACTIVE_PERKS;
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
};
