import type { Difficulty } from "../../shared/content/ids.ts";
import { FIRST_LEVEL } from "../../shared/content/levels/index.ts";
import { STEPS_PER_SECOND } from "../../shared/movement/units.ts";
import { defineSave, type LiveSave, type SaveDocument } from "../durable/sections/index.ts";
import { Controls } from "./input/controls.ts";
import type { Character, World } from "./state.ts";
import { BASE_STATS, refreshStats } from "./stats.ts";
import { hooksOf, type System } from "./system.ts";
import * as systemsByName from "./systems.ts";
import { buildBody } from "./travel/position.ts";

/** What a list of saves shows. */
export interface Summary {
  difficulty: Difficulty;
  completed: boolean;
  playSeconds: number;
  characters: Record<string, { level: string; score: number }>;
}

export type LiveGame = LiveSave<World, Character, Summary>;

export const SYSTEMS: readonly System[] = Object.entries(systemsByName)
  .sort(([a], [b]) => (a < b ? -1 : 1))
  .map(([, system]) => system);

const HOOKS = hooksOf(SYSTEMS);

export const ascentSave = defineSave<World, Character, Summary>({
  format: 1,
  sections: SYSTEMS.flatMap((system) => system.sections),

  // The casts stand for the fields that the sections' `fresh` and `build` add next.
  createWorld: () =>
    ({
      hooks: HOOKS,
      outbox: { progress: false, checkpoints: [], notices: [] },
      debug: false,
      clockStep: 0,
      revision: 0,
      stages: new Map(),
      occupied: [],
      online: [],
    }) satisfies Partial<World> as unknown as World,

  createCharacter: (world, id) =>
    ({
      id,
      controls: new Controls(world.clockStep),
      stats: { ...BASE_STATS },
      revision: 0,
      livedSteps: 0,
      activity: "playing",
    }) as Character,

  build(character, world) {
    buildBody(character, world);
    refreshStats(character, world);
  },

  summarize: (world, { characters }) => ({
    difficulty: world.difficulty,
    completed: world.completed,
    playSeconds: Math.floor(world.playSteps / STEPS_PER_SECOND),
    characters: Object.fromEntries(
      Object.entries(characters).map(([id, { level, score }]) => [
        id,
        {
          level: typeof level === "string" ? level : FIRST_LEVEL,
          score: typeof score === "number" ? score : 0,
        },
      ]),
    ),
  }),
});

export interface NewGame {
  /** Decides the loot, the tortoises and every later roll. */
  seed: string;
  difficulty: Difficulty;
  labyrinthSeed: string;
  mapSize: number;
  npcsCanBeHurt: boolean;
}

export function newGameDocument(game: NewGame): SaveDocument {
  const { seed, difficulty, npcsCanBeHurt, labyrinthSeed, mapSize } = game;
  const labyrinth = { seed: labyrinthSeed, mapSize };
  const world = { random: { seed }, difficulty, npcsCanBeHurt, labyrinth };
  return ascentSave.restore({ world, characters: {} }).capture();
}

/** A new game with the settings of the last. Nobody is taught the controls a second time. */
export function restartDocument(previous: SaveDocument, seed: string): SaveDocument {
  const { difficulty, npcsCanBeHurt, labyrinthPlan } = ascentSave.restore(previous).world;
  const { seed: labyrinthSeed, mapSize } = labyrinthPlan;
  const { world } = newGameDocument({ seed, difficulty, npcsCanBeHurt, labyrinthSeed, mapSize });
  const characters = Object.entries(previous.characters).map(([id, saved]) => [
    id,
    { tutorialCompleted: saved.tutorialCompleted ?? [] },
  ]);
  const restarted = ascentSave.restore({ world, characters: Object.fromEntries(characters) });
  // Made now, so that a member who stays away is owed what the party earns meanwhile.
  for (const id of restarted.characterIds()) restarted.admit(id);
  return restarted.capture();
}
