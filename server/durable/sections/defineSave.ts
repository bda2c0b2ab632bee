import type { SaveDocument } from "./document.ts";
import { type Builders, LiveSave } from "./liveSave.ts";
import { orderSections } from "./order.ts";
import type { Section } from "./section.ts";

/** Turns a document of one format into a document of the next. */
export type Migration = (document: SaveDocument) => SaveDocument;

export type SaveDeclaration<World, Character, Summary> = Builders<World, Character, Summary> & {
  /** The game's name, kept with each record. No game of another name opens the save. */
  name?: string;
  /** The format that is written, counted from 1. Raise it when a default cannot cover a change. */
  format: number;
  /**
   * Raise it when the game gains content, such as an item, that earlier builds would drop from a
   * save. They then refuse the save untouched. It needs no migration, and is 0 by default.
   */
  content?: number;
  /** One for every earlier format, keyed by the format that it reads. */
  migrations?: Readonly<Record<number, Migration>>;
  sections: readonly Section<World, Character>[];
};

export type SaveDefinition<World, Character, Summary = unknown> = {
  readonly name: string | undefined;
  readonly format: number;
  readonly content: number;
  /** Brings a document of an earlier format up to `format`. Leaves its argument unchanged. */
  migrate(document: SaveDocument, fromFormat: number): SaveDocument;
  /** Builds the world and restores its pre-level sections. What is missing starts fresh. */
  restore(document: SaveDocument): LiveSave<World, Character, Summary>;
};

/** Declares what a game saves. A mistake in the declaration throws here, naming the culprit. */
export function defineSave<World, Character, Summary = unknown>(
  declaration: SaveDeclaration<World, Character, Summary>,
): SaveDefinition<World, Character, Summary> {
  const { format } = declaration;
  if (!Number.isInteger(format) || format < 1) {
    throw new Error(`The save format must be a whole number from 1 up, not ${format}.`);
  }
  const migrations = Array.from({ length: format - 1 }, (_, index) => {
    const migration = declaration.migrations?.[index + 1];
    if (!migration) throw new Error(`There is no migration from format ${index + 1}.`);
    return migration;
  });
  const unused = Object.keys(declaration.migrations ?? {}).find((from) => Number(from) >= format);
  if (unused) {
    throw new Error(`There is a migration from format ${unused}, but the format is ${format}.`);
  }
  const sections = orderSections(declaration.sections);

  return {
    name: declaration.name,
    format,
    content: declaration.content ?? 0,
    migrate(document, fromFormat) {
      if (fromFormat === format) return document;
      if (!migrations[fromFormat - 1]) {
        throw new RangeError(`Format ${fromFormat} cannot be read; the newest known is ${format}.`);
      }
      return migrations
        .slice(fromFormat - 1)
        .reduce((migrated, migration) => migration(migrated), structuredClone(document));
    },
    restore: (document) => new LiveSave(declaration, sections, document),
  };
}
