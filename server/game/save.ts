import { currentId } from "../../shared/content/formerIds.ts";
import type { Difficulty } from "../../shared/content/ids.ts";
import { EDITIONS } from "../../shared/content/labyrinth/index.ts";
import { FIRST_LEVEL } from "../../shared/content/levels/index.ts";
import { CONTENT_VERSION } from "../../shared/content/version.ts";
import { STEPS_PER_SECOND } from "../../shared/movement/units.ts";
import { randomFrom } from "../../shared/random.ts";
import { defineSave, type LiveSave, type SaveDocument } from "../durable/sections/index.ts";
import { isOver } from "./daily/run.ts";
import { Controls } from "./input/controls.ts";
import { SECTIONS } from "./saving/allSections.ts";
import { withCurrentIds } from "./saving/currentIds.ts";
import { fromFormatOne } from "./saving/fromFormatOne.ts";
import { Character, World } from "./state.ts";
import { refreshStats } from "./stats.ts";
import { HOOKS } from "./systems.ts";
import { buildBody } from "./travel/position.ts";

/** What a list of saves shows. */
export interface Summary {
  difficulty: Difficulty;
  completed: boolean;
  playSeconds: number;
  /** Missing from the records of format 1. */
  groundItems?: number;
  isRunOver?: true;
  characters: Record<string, CharacterSummary>;
}

/** The records of format 1 have only a level and a score. */
export interface CharacterSummary {
  level: string;
  score: number;
  gold?: number;
  fallen?: true;
}

export type LiveGame = LiveSave<World, Character, Summary>;

const definition = defineSave<World, Character, Summary>({
  name: "ascent",
  format: 2,
  content: CONTENT_VERSION,
  migrations: { 1: fromFormatOne },
  sections: SECTIONS,
  createWorld: () => new World(HOOKS),

  createCharacter(world, id) {
    const character = new Character(id, new Controls(world.clockStep));
    for (const onCreate of HOOKS.createCharacter) onCreate(character, world);
    return character;
  },

  build(character, world) {
    buildBody(character, world);
    refreshStats(character, world);
  },

  summarize: (world, { world: { droppedLoot }, characters }) => ({
    difficulty: world.difficulty,
    completed: world.completed,
    playSeconds: Math.floor(world.playSteps / STEPS_PER_SECOND),
    groundItems: Array.isArray(droppedLoot) ? droppedLoot.length : 0,
    isRunOver: isOver(world.run) || undefined,
    characters: Object.fromEntries(
      Object.entries(characters).map(([id, { level, score, gold, health }]) => [
        id,
        {
          level: typeof level === "string" ? currentId(level) : FIRST_LEVEL,
          score: typeof score === "number" ? score : 0,
          gold: typeof gold === "number" ? gold : undefined,
          fallen: health === 0 || undefined,
        },
      ]),
    ),
  }),
});

export const ascentSave: typeof definition = {
  ...definition,
  restore: (document, ...rest) => definition.restore(withCurrentIds(document), ...rest),
};

export interface NewGame {
  /** Decides the loot, the tortoises and every later roll. */
  seed: string;
  difficulty: Difficulty;
  /** Drawn from the seed, if nobody chose one. */
  labyrinthSeed?: string;
  mapSize: number;
}

/** Short enough to read out to a friend. */
const drawLabyrinthSeed = (seed: string) =>
  BigInt.asUintN(32, randomFrom(seed, "labyrinth").int64()).toString(16).padStart(8, "0");

export function newGameDocument(game: NewGame): SaveDocument {
  const { seed, difficulty, labyrinthSeed, mapSize } = game;
  const labyrinth = {
    seed: labyrinthSeed ?? drawLabyrinthSeed(seed),
    mapSize,
    edition: EDITIONS.length,
  };
  const labyrinthSeedDrawn = labyrinthSeed === undefined;
  const world = { random: { seed }, difficulty, labyrinth, labyrinthSeedDrawn };
  return ascentSave.restore({ world, characters: {} }).capture();
}

/** A new game with the settings of the last. Nobody is taught the controls a second time. */
export function restartDocument(previous: SaveDocument, seed: string): SaveDocument {
  const { difficulty, labyrinthPlan, labyrinthSeedDrawn } = ascentSave.restore(previous).world;
  const { mapSize } = labyrinthPlan;
  const labyrinthSeed = labyrinthSeedDrawn ? undefined : labyrinthPlan.seed;
  const { world } = newGameDocument({ seed, difficulty, labyrinthSeed, mapSize });
  const characters = Object.entries(previous.characters).map(([id, saved]) => [
    id,
    { tutorialCompleted: saved.tutorialCompleted ?? [] },
  ]);
  const restarted = ascentSave.restore({ world, characters: Object.fromEntries(characters) });
  // Made now, so that a member who stays away is owed what the party earns meanwhile.
  for (const id of restarted.characterIds()) restarted.admit(id);
  return restarted.capture();
}
