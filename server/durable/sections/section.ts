import type { z } from "zod";
import { type Note, repair } from "./repair.ts";

/** Pre-level sections are restored before the level and the character are built; the rest after. */
export type Phase = "pre-level" | "post-player";

type Placement = {
  /** The section's name in the document, unique across both scopes. */
  key: string;
  phase: Phase;
  /** Keys of the sections that must be started and restored before this one. */
  after?: readonly string[];
};

export type WorldSectionDeclaration<World, Schema extends z.ZodType> = Placement & {
  schema: Schema;
  fresh(world: World): void;
  /** Returns JSON, which may be the game's own objects: the engine copies what has changed. */
  capture(world: World): z.input<Schema>;
  /** A cheap value that differs whenever `capture` would. Commits skip the section while it is the same. */
  revision?(world: World): unknown;
  restore(world: World, saved: z.output<Schema>, note: Note): void;
};

export type CharacterSectionDeclaration<World, Character, Schema extends z.ZodType> = Placement & {
  schema: Schema;
  fresh(character: Character, world: World): void;
  /** Returns JSON, which may be the game's own objects: the engine copies what has changed. */
  capture(character: Character, world: World): z.input<Schema>;
  /** A cheap value that differs whenever `capture` would. Commits skip the section while it is the same. */
  revision?(character: Character, world: World): unknown;
  restore(character: Character, saved: z.output<Schema>, world: World, note: Note): void;
};

export type WorldSection<World> = Placement & {
  scope: "world";
  schema: z.ZodType;
  fresh(world: World): void;
  capture(world: World): unknown;
  revision?(world: World): unknown;
  restore(world: World, stored: unknown, note: Note): void;
};

export type CharacterSection<World, Character> = Placement & {
  scope: "character";
  schema: z.ZodType;
  fresh(character: Character, world: World): void;
  capture(character: Character, world: World): unknown;
  revision?(character: Character, world: World): unknown;
  restore(character: Character, stored: unknown, world: World, note: Note): void;
};

export type Section<World, Character> = WorldSection<World> | CharacterSection<World, Character>;

/** Saves one property as it is. Its fresh value is the one that its holder was created with. */
function field<Holder, Key extends keyof Holder & string>(
  key: Key,
  schema: z.ZodType<Holder[Key]>,
) {
  return {
    key,
    schema,
    phase: "pre-level" as const,
    fresh() {},
    capture: (holder: Holder) => holder[key],
    restore(holder: Holder, saved: Holder[Key]) {
      holder[key] = saved;
    },
  };
}

/**
 * A stored null leaves a section fresh, unless fresh is something else: then it has to be restored.
 * Before its character is built, a section may not be able to say.
 */
function isNull(captureFresh: () => unknown): boolean {
  try {
    return (captureFresh() ?? null) === null;
  } catch {
    return true;
  }
}

/** Binds the ways of declaring a saved system to one game's types. */
export function sectionsOf<World, Character>() {
  function worldSection<Schema extends z.ZodType>({
    restore,
    ...declared
  }: WorldSectionDeclaration<World, Schema>): WorldSection<World> {
    return {
      ...declared,
      scope: "world",
      restore(world, stored, note) {
        if (stored === null && isNull(() => declared.capture(world))) return;
        const repaired = repair(declared.schema, stored, declared.key, note);
        if (repaired) restore(world, repaired.value, note);
      },
    };
  }

  function characterSection<Schema extends z.ZodType>({
    restore,
    ...declared
  }: CharacterSectionDeclaration<World, Character, Schema>): CharacterSection<World, Character> {
    return {
      ...declared,
      scope: "character",
      restore(character, stored, world, note) {
        if (stored === null && isNull(() => declared.capture(character, world))) return;
        const repaired = repair(declared.schema, stored, declared.key, note);
        if (repaired) restore(character, repaired.value, world, note);
      },
    };
  }

  return {
    worldSection,
    characterSection,
    worldField: <Key extends keyof World & string>(key: Key, schema: z.ZodType<World[Key]>) =>
      worldSection(field<World, Key>(key, schema)),
    characterField: <Key extends keyof Character & string>(
      key: Key,
      schema: z.ZodType<Character[Key]>,
    ) => characterSection(field<Character, Key>(key, schema)),
  };
}
