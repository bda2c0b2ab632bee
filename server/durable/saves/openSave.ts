import { HeldSave, type HeldSaveParts, type ReplacementLabel } from "../engine/heldSave.ts";
import type { LiveSave, SaveDocument } from "../sections/index.ts";
import type { Stamp } from "../store/records.ts";
import { SectionSource } from "./sectionSource.ts";

/** A game together with the document that it was built from, with which it shares nothing. */
export type BuiltGame<World, Character, Summary> = {
  live: LiveSave<World, Character, Summary>;
  document: SaveDocument;
};

/** A save that this process owns, with its game in memory. */
export class OpenSave<World, Character, Summary = unknown> extends HeldSave<Summary> {
  readonly #stamp: Stamp;
  #live: LiveSave<World, Character, Summary>;

  constructor(parts: HeldSaveParts, live: LiveSave<World, Character, Summary>, stamp: Stamp) {
    super(parts);
    this.#stamp = stamp;
    this.#live = live;
    this.follow(new SectionSource(live, parts.stored.document as SaveDocument, false), stamp);
  }

  /** The game. A restore puts a new one here. */
  get live(): LiveSave<World, Character, Summary> {
    return this.#live;
  }

  /** Swaps the game for another. Resolves with the sequence of the undo record. */
  adopt({ live, document }: BuiltGame<World, Character, Summary>, label: ReplacementLabel) {
    return this.replace(label, () => {
      this.#live = live;
      this.follow(new SectionSource(live, document, true), this.#stamp);
    });
  }
}
