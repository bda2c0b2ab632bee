// How a system declares what it saves. The engine's revisions and a tick's progress both follow.
import type { z } from "zod";
import { CHARACTER_FIELDS, WORLD_FIELDS } from "../../../shared/fields.ts";
import { type Note, type Phase, type Section, sectionsOf } from "../../durable/sections/index.ts";
import { knownIds, savedIds } from "../savedValues.ts";
import type { Character, World } from "../state.ts";

export type Reader<Holder> = (holder: Holder) => unknown;

interface Declaration<Holder, Schema extends z.ZodType> {
  key: string;
  schema: Schema;
  /** Each reads a value that differs, by `!==`, whenever the section has made progress. */
  progress: readonly Reader<Holder>[];
  /** It also holds places, health or timers, so every commit has to capture it. */
  volatile?: true;
}

export type SavedSection = { key: string; inPhase(phase: Phase): Section<World, Character> } & (
  | { scope: "world"; progress: readonly Reader<World>[] }
  | { scope: "character"; progress: readonly Reader<Character>[] }
);

/** Returns whether any reader gives another value than `last` holds, and brings `last` up to date. */
export function readAgain<Holder>(
  holder: Holder,
  readers: readonly Reader<Holder>[],
  last: unknown[],
) {
  let hasChanged = false;
  for (let index = 0; index < readers.length; index++) {
    const value = (readers[index] as Reader<Holder>)(holder);
    if (value === last[index]) continue;
    last[index] = value;
    hasChanged = true;
  }
  return hasChanged;
}

function revisionOf<Holder extends object>(readers: readonly Reader<Holder>[]) {
  if (readers.length === 1) return readers[0];
  const lastRead = new WeakMap<Holder, unknown[]>();
  return (holder: Holder) => {
    const values = lastRead.get(holder) ?? [];
    if (readAgain(holder, readers, values)) lastRead.set(holder, [...values]);
    return lastRead.get(holder);
  };
}

const engine = sectionsOf<World, Character>();

function forEngine<Holder extends object>(
  { progress, volatile }: Declaration<Holder, z.ZodType>,
  phase: Phase,
) {
  // Starting values come from the constructors in state.ts.
  return { phase, fresh() {}, revision: volatile ? undefined : revisionOf(progress) };
}

export const worldSection = <Schema extends z.ZodType>(
  declared: Declaration<World, Schema> & {
    capture(world: World): z.input<Schema>;
    restore(world: World, saved: z.output<Schema>, note: Note): void;
  },
): SavedSection => ({
  ...declared,
  scope: "world",
  inPhase: (phase) => engine.worldSection({ ...declared, ...forEngine(declared, phase) }),
});

export const characterSection = <Schema extends z.ZodType>(
  declared: Declaration<Character, Schema> & {
    capture(character: Character, world: World): z.input<Schema>;
    restore(character: Character, saved: z.output<Schema>, world: World, note: Note): void;
  },
): SavedSection => ({
  ...declared,
  scope: "character",
  inPhase: (phase) => engine.characterSection({ ...declared, ...forEngine(declared, phase) }),
});

type IdSetName = {
  [Key in keyof World]: World[Key] extends ReadonlySet<string> ? Key : never;
}[keyof World];

/** Saves one of the world's sets of ids. A restore leaves out those that the content does not have. */
export const idSetSection = (
  key: IdSetName,
  checkerOf: (world: World) => (id: string) => boolean,
) =>
  worldSection({
    key,
    schema: savedIds,
    progress: [(world) => world[key]],
    capture: (world) => [...world[key]],
    restore(world, saved, note) {
      world[key] = knownIds(saved, checkerOf(world), key, note);
    },
  });

function plainField([key, { saved }]: [string, { saved: z.ZodType }]) {
  const read = (holder: object) => (holder as Record<string, unknown>)[key];
  const restore = (holder: object, value: unknown) => void Reflect.set(holder, key, value);
  return { key, schema: saved, progress: [read], capture: read, restore };
}

export const FIELD_SECTIONS: readonly SavedSection[] = [
  ...Object.entries(WORLD_FIELDS).map((field) => worldSection(plainField(field))),
  ...Object.entries(CHARACTER_FIELDS).map((field) => characterSection(plainField(field))),
];
