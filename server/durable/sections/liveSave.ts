import { copyJson } from "../store/diff.ts";
import type { SaveDocument, SavedSections } from "./document.ts";
import type { Note } from "./repair.ts";
import type { CharacterSection, Phase, Section, WorldSection } from "./section.ts";

/** How a game's objects come to exist, apart from the sections that fill them. */
export type Builders<World, Character, Summary> = {
  createWorld(): World;
  createCharacter(world: World, id: string): Character;
  /** Runs between the phases: build the character's level and body here. */
  build?(character: Character, world: World): void;
  /** What a list of saves shows. Stored with each record, so that listing builds no world. */
  summarize?(world: World, document: SaveDocument): Summary;
};

/** The world or one character, as the sections of a document. */
export type Part<World, Subject> = {
  /** What the sections capture. A character that is not admitted has none. */
  readonly subject: Subject | undefined;
  readonly sections: readonly {
    key: string;
    capture(subject: Subject, world: World): unknown;
    revision?(subject: Subject, world: World): unknown;
  }[];
  /** Stored values that no section has taken: unknown ones, and those whose phase has not come. */
  readonly carried: Map<string, unknown>;
};

type CharacterPart<World, Character> = Part<World, Character> & { admissions: number };

/** Later notes are dropped, so that a game that runs for days cannot pile them up. */
const MAX_NOTES = 500;

/** A game in memory, together with the saved state that it has no use for yet. */
export class LiveSave<World, Character, Summary = unknown> {
  readonly world: World;
  /** What had to be repaired, oldest first. `admit` adds to it; `splice(0)` takes the news. */
  readonly notes: string[] = [];
  /** For the engine: the same notes, until it has kept what they repaired. */
  readonly repairs: string[] = [];
  /** For the engine, which captures part by part. */
  readonly worldPart: Part<World, World>;
  readonly characterParts = new Map<string, CharacterPart<World, Character>>();

  readonly #builders: Builders<World, Character, Summary>;
  readonly #sections: readonly Section<World, Character>[];
  readonly #characterSections: CharacterSection<World, Character>[];
  readonly #note: Note = (text) => {
    for (const list of [this.notes, this.repairs]) if (list.length < MAX_NOTES) list.push(text);
  };

  /** `sections` are in restore order. */
  constructor(
    builders: Builders<World, Character, Summary>,
    sections: readonly Section<World, Character>[],
    document: SaveDocument,
  ) {
    const worldSections = sections.filter((section) => section.scope === "world");
    this.#builders = builders;
    this.#sections = sections;
    this.#characterSections = sections.filter((section) => section.scope === "character");
    for (const [id, saved] of Object.entries(document.characters)) this.#keepPending(id, saved);

    this.world = builders.createWorld();
    this.worldPart = {
      subject: this.world,
      sections: worldSections,
      carried: carry(document.world),
    };
    for (const section of worldSections) section.fresh(this.world);
    for (const section of worldSections) {
      if (section.phase === "pre-level") this.#restoreWorld(section);
    }
  }

  /** Brings a character into the game: as saved, or fresh. One already here is returned as is. */
  admit(id: string): Character {
    const part = this.characterParts.get(id);
    if (part?.subject !== undefined) {
      part.admissions++;
      return part.subject;
    }
    const carried = new Map(part?.carried);
    const character = this.#builders.createCharacter(this.world, id);
    for (const section of this.#characterSections) section.fresh(character, this.world);
    this.#restorePhase("pre-level", character, carried);
    this.#builders.build?.(character, this.world);
    this.#restorePhase("post-player", character, carried);

    // Only now: a character whose restore threw stays pending, and is saved as it was.
    const sections = this.#characterSections;
    this.characterParts.set(id, { subject: character, sections, carried, admissions: 1 });
    return character;
  }

  /**
   * Undoes one `admit`. After the last, the character is out of the game, and later captures carry it
   * as it is now. So a player's second tab goes on being saved when the first one closes.
   */
  release(id: string): void {
    const part = this.characterParts.get(id);
    if (part?.subject === undefined || --part.admissions > 0) return;
    this.#keepPending(id, this.#capturePart(part, ["characters", id]));
  }

  /** Leaves a character out of every later capture. */
  forget(id: string): void {
    this.characterParts.delete(id);
  }

  /** The character, if it is admitted. */
  character(id: string): Character | undefined {
    return this.characterParts.get(id)?.subject;
  }

  /** Every character of the save, admitted or pending. */
  characterIds(): string[] {
    return [...this.characterParts.keys()].sort();
  }

  /** A copy of the whole game. Keys keep one order, so that equal games give equal JSON. */
  capture(): SaveDocument {
    const characters = [...this.characterParts]
      .sort(([one], [other]) => (one < other ? -1 : 1))
      .map(([id, part]) => [id, this.#capturePart(part, ["characters", id])]);
    // Object.fromEntries defines its keys, so `__proto__` is an id like any other.
    return {
      world: this.#capturePart(this.worldPart, ["world"]),
      characters: Object.fromEntries(characters),
    };
  }

  /** The summary that goes with a document just captured; null if the game declares none. */
  summarize(document: SaveDocument): Summary | null {
    return this.#builders.summarize?.(this.world, document) ?? null;
  }

  #keepPending(id: string, saved: SavedSections): void {
    const pending = { subject: undefined, sections: [], carried: carry(saved), admissions: 0 };
    this.characterParts.set(id, pending);
  }

  #capturePart<Subject>(part: Part<World, Subject>, path: string[]): SavedSections {
    const { subject, sections, carried } = part;
    const captured = sections.map((section): [string, unknown] => [
      section.key,
      carried.has(section.key) ? null : section.capture(subject as Subject, this.world),
    ]);
    const copies = [...captured, ...carried].map(([key, value]) => [
      key,
      copyJson(value, [...path, key]),
    ]);
    return Object.fromEntries(copies);
  }

  #restorePhase(phase: Phase, character: Character, carried: Map<string, unknown>): void {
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
    const { carried } = this.worldPart;
    if (!carried.has(section.key)) return;
    section.restore(this.world, carried.get(section.key), this.#note);
    carried.delete(section.key);
  }
}

function carry(saved: SavedSections): Map<string, unknown> {
  return new Map(Object.entries(saved).filter(([, value]) => value !== undefined));
}
