import type { SaveDocument, SavedSections } from "./document.ts";
import type { CharacterSection, Note, Phase, Section, WorldSection } from "./section.ts";

/** How a game's objects come to exist, apart from the sections that fill them. */
export type Builders<World, Character, Summary> = {
  createWorld(): World;
  createCharacter(world: World, id: string): Character;
  /** Runs between the phases: build the character's level and body here. */
  build?(character: Character, world: World): void;
  /** What a list of saves shows. Stored with each record, so that listing builds no world. */
  summarize?(world: World, document: SaveDocument): Summary;
};

/** Stored values that no section has taken: unknown ones, and those whose phase has not come. */
type Carried = Map<string, unknown>;

/** Later notes are dropped, so that a game that runs for days cannot pile them up. */
const MAX_NOTES = 500;

/** A game in memory, together with the saved state that it has no use for yet. */
export class LiveSave<World, Character, Summary = unknown> {
  readonly world: World;
  /** What had to be repaired, oldest first. `admit` adds to it; `splice(0)` takes the news. */
  readonly notes: string[] = [];

  readonly #builders: Builders<World, Character, Summary>;
  readonly #sections: readonly Section<World, Character>[];
  readonly #worldSections: WorldSection<World>[];
  readonly #characterSections: CharacterSection<World, Character>[];
  // Filling in a copy of these is several times quicker than adding the keys one by one.
  readonly #blankWorld: SavedSections;
  readonly #blankCharacter: SavedSections;
  readonly #carriedByWorld: Carried;
  readonly #pendingCharacters: Map<string, SavedSections>;
  readonly #admitted = new Map<string, { character: Character; carried: Carried }>();
  readonly #note: Note = (text) => {
    if (this.notes.length < MAX_NOTES) this.notes.push(text);
  };

  /** `sections` are in restore order. */
  constructor(
    builders: Builders<World, Character, Summary>,
    sections: readonly Section<World, Character>[],
    document: SaveDocument,
  ) {
    this.#builders = builders;
    this.#sections = sections;
    this.#worldSections = sections.filter((section) => section.scope === "world");
    this.#characterSections = sections.filter((section) => section.scope === "character");
    this.#blankWorld = blankOf(this.#worldSections);
    this.#blankCharacter = blankOf(this.#characterSections);
    this.#carriedByWorld = carry(document.world);
    this.#pendingCharacters = new Map(Object.entries(document.characters));

    this.world = builders.createWorld();
    for (const section of this.#worldSections) section.fresh(this.world);
    for (const section of this.#worldSections) {
      if (section.phase === "pre-level") this.#restoreWorld(section);
    }
  }

  /** Brings a character into the game: as saved, or fresh. One already here is returned as is. */
  admit(id: string): Character {
    const present = this.#admitted.get(id);
    if (present) return present.character;

    const carried = carry(this.#pendingCharacters.get(id) ?? {});
    const character = this.#builders.createCharacter(this.world, id);
    for (const section of this.#characterSections) section.fresh(character, this.world);
    this.#restorePhase("pre-level", character, carried);
    this.#builders.build?.(character, this.world);
    this.#restorePhase("post-player", character, carried);

    // Only now: a character whose restore threw stays pending, and is saved as it was.
    this.#pendingCharacters.delete(id);
    this.#admitted.set(id, { character, carried });
    return character;
  }

  /** Takes a character out of the game. Later captures carry it as it is now. */
  release(id: string): void {
    const present = this.#admitted.get(id);
    if (!present) return;
    this.#pendingCharacters.set(id, this.#captureCharacter(present.character, present.carried));
    this.#admitted.delete(id);
  }

  /** Leaves a character out of every later capture. */
  forget(id: string): void {
    this.#admitted.delete(id);
    this.#pendingCharacters.delete(id);
  }

  /** The character, if it is admitted. */
  character(id: string): Character | undefined {
    return this.#admitted.get(id)?.character;
  }

  /** Every character of the save, admitted or pending. */
  characterIds(): string[] {
    return [...this.#admitted.keys(), ...this.#pendingCharacters.keys()].sort();
  }

  /** The whole game. Keys keep one order, so that equal games give equal JSON. */
  capture(): SaveDocument {
    const world = { ...this.#blankWorld };
    for (const section of this.#worldSections) {
      if (!this.#carriedByWorld.has(section.key)) world[section.key] = section.capture(this.world);
    }
    const characters = this.characterIds().map((id) => {
      const present = this.#admitted.get(id);
      const saved = present && this.#captureCharacter(present.character, present.carried);
      return [id, saved ?? this.#pendingCharacters.get(id)];
    });
    // Object.fromEntries defines its keys, so `__proto__` is an id like any other.
    return {
      world: withCarried(world, this.#carriedByWorld),
      characters: Object.fromEntries(characters),
    };
  }

  /** The summary that goes with a document just captured; null if the game declares none. */
  summarize(document: SaveDocument): Summary | null {
    return this.#builders.summarize?.(this.world, document) ?? null;
  }

  #captureCharacter(character: Character, carried: Carried): SavedSections {
    const captured = { ...this.#blankCharacter };
    for (const section of this.#characterSections) {
      captured[section.key] = section.capture(character, this.world);
    }
    return withCarried(captured, carried);
  }

  #restorePhase(phase: Phase, character: Character, carried: Carried): void {
    for (const section of this.#sections) {
      if (section.phase !== phase) continue;
      if (section.scope === "world") {
        this.#restoreWorld(section);
      } else if (carried.has(section.key)) {
        section.restore(character, carried.get(section.key), this.world, this.#note);
        carried.delete(section.key);
      }
    }
  }

  #restoreWorld(section: WorldSection<World>): void {
    if (!this.#carriedByWorld.has(section.key)) return;
    section.restore(this.world, this.#carriedByWorld.get(section.key), this.#note);
    this.#carriedByWorld.delete(section.key);
  }
}

const blankOf = (sections: readonly { key: string }[]): SavedSections =>
  Object.fromEntries(sections.map(({ key }) => [key, null]));

const withCarried = (captured: SavedSections, carried: Carried): SavedSections =>
  carried.size === 0 ? captured : { ...captured, ...Object.fromEntries(carried) };

/** A null section is a missing one: it is left fresh. */
function carry(saved: SavedSections): Carried {
  return new Map(
    Object.entries(saved).filter(([, value]) => value !== null && value !== undefined),
  );
}
