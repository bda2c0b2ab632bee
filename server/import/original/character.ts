import { PET_NAMES } from "../../../shared/content/ids.ts";
import type { Level } from "../../../shared/content/levels/level.ts";
import type { Note, SavedSections } from "../../durable/index.ts";
import { tilesOf } from "../../game/savedValues.ts";
import { quote } from "../problems.ts";
import { oneOf } from "../spelling.ts";
import { footingAt } from "./places.ts";
import type { OriginalSave } from "./schema.ts";

const petNamed = oneOf(PET_NAMES);

const isPastThePassage = (levelId: string) => /^(level[23]|olympus-)/.test(levelId);

/** A section that is left undefined starts fresh. */
export function characterOf(save: OriginalSave, level: Level, note: Note): SavedSections {
  const { stamina, gold, items, activeSlot, upgrades, shieldHits, buffs, perks } = save;
  const { shieldHeld, shieldRemainingMillis } = save;
  const { ballisticShieldHeld, ballisticShieldRemainingMillis } = save;
  const { regenHealPerTick, regenRemainingSeconds } = save;
  // That game cannot be saved while dead, and a character dead on arrival would lose its items.
  if (save.health < 1) note("the save has no health, so you have full health");
  return {
    health: save.health < 1 ? undefined : save.health,
    stamina,
    gold,
    inventory: { items, activeSlot },
    level: level.id,
    position: positionOf(save, level, note),
    passageDone: [level.id, ...Object.keys(save.lootSeedsByRoom)].some(isPastThePassage),
    pets: petsOf(save, note),
    upgrades,
    shieldHits,
    shields: {
      shieldHeld,
      shieldRemainingMillis,
      ballisticShieldHeld,
      ballisticShieldRemainingMillis,
    },
    buffs,
    regeneration: { regenHealPerTick, regenRemainingSeconds },
    perks,
  };
}

function positionOf({ posX, posY }: OriginalSave, level: Level, note: Note) {
  if (posX === 0 && posY === 0) return undefined;
  const footing = footingAt(level, posX, posY);
  if (!footing) {
    note(
      `position ${posX}, ${posY} does not fit our map, so you are at the start of ${level.name}`,
    );
    return undefined;
  }
  const safeGround = [tilesOf(footing.x), tilesOf(footing.y)];
  return { posX: safeGround[0], posY: safeGround[1], safeGround };
}

function petsOf({ ownedPetNames, activePetName }: OriginalSave, note: Note) {
  const petFor = (name: string) => {
    if (!petNamed(name)) note(`the pet ${quote(name)} is a Bird here, as it acts like one there`);
    return petNamed(name) ?? "Bird";
  };
  return {
    ownedPetNames: ownedPetNames.map(petFor),
    activePetName: activePetName ? petFor(activePetName) : null,
  };
}
