import { z } from "zod";
import { BOSSES } from "../../../shared/content/climb.ts";
import type { WinTier } from "../../../shared/content/ids.ts";
import { LEGEND_QUESTS, WIN_TIER_FACTS, ZEUS_ID } from "../../../shared/content/winTiers.ts";
import { questsCompleted } from "../quests/quests.ts";
import { clampWithNote } from "../savedValues.ts";
import { characterSection } from "../saving/sections.ts";
import type { Character, World } from "../state.ts";
import { accept, raiseCheckpoint, type System, tell } from "../system.ts";
import { tortoiseTotalOf } from "../tortoises/tortoises.ts";
import { bossesDefeated } from "../travel/exits.ts";
import { levelIdOf } from "../travel/stages.ts";

/** Derived, so that bosses and quests finished after the win still raise it. */
export function winTierOf(world: World): WinTier | undefined {
  if (!world.completed) return undefined;
  if (bossesDefeated(world).length < BOSSES.length) return "VICTORY";
  return questsCompleted(world) >= LEGEND_QUESTS ? "LEGEND" : "GLORY";
}

/** The stars of the win tier, and one more for a Tortoise Champion. It never falls. */
function honoursOf(world: World): number {
  const tier = winTierOf(world);
  if (!tier) return 0;
  return WIN_TIER_FACTS[tier].stars + Number(world.foundTortoiseIds.size >= tortoiseTotalOf(world));
}

/** Nobody is interrupted for what was won in another level. They see it after their next door. */
function showNewHonours(heroes: readonly Character[], world: World): void {
  const honours = honoursOf(world);
  for (const hero of heroes) {
    hero.honoursDue = honours;
    showHonoursDue(hero, world);
  }
}

function showHonoursDue(hero: Character, world: World): void {
  const due = Math.min(hero.honoursDue, honoursOf(world));
  if (hero.activity === "playing" && hero.honoursSeen < due) hero.activity = "won";
}

function win(character: Character, world: World): void {
  world.completed = true;
  tell(world, null, "reward", "Zeus has fallen!");
  raiseCheckpoint(character, "win", world);
}

export const victory = {
  sections: [
    characterSection({
      key: "honoursSeen",
      progress: [(character) => character.honoursSeen],
      schema: z.int().min(0),
      capture: (character) => character.honoursSeen,
      restore(character, saved, world, note) {
        character.honoursSeen = clampWithNote(saved, honoursOf(world), "honoursSeen", note);
      },
    }),
  ],

  actions: {
    leaveWinScreen(character, _action, world) {
      character.activity = "playing";
      character.honoursSeen = honoursOf(world);
      return accept();
    },
  },

  // A newcomer is not congratulated on what was won before.
  createCharacter(character, world) {
    character.honoursSeen = honoursOf(world);
  },

  enterStage(character, world) {
    // An imported save can have Zeus dead and no win recorded.
    const inPalace = character.stage.level.id === levelIdOf(ZEUS_ID);
    if (inPalace && !world.completed && world.killedEnemyIds.has(ZEUS_ID)) win(character, world);
    if (inPalace) showNewHonours([character], world);
    else showHonoursDue(character, world);
  },

  onDoor: (character, _door, world) => showNewHonours([character], world),

  onKill(character, { id }, world) {
    if (id === ZEUS_ID) win(character, world);
  },

  onDeed({ stage }, deed, _amount, world) {
    if (deed !== "jump") showNewHonours(stage.heroes, world);
  },
} satisfies System;
