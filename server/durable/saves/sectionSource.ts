import type { SaveSource } from "../engine/source.ts";
import type { SaveDocument, SavedSections } from "../sections/index.ts";
import type { LiveSave, Part } from "../sections/liveSave.ts";
import { diffInto } from "../store/diff.ts";
import { type Edit, setOwn } from "../store/edits.ts";

const NEVER_CAPTURED = Symbol("never captured");

/** Finds a game's edits by comparing its sections with the document as it was last stored. */
export class SectionSource<World, Character> implements SaveSource {
  readonly live: LiveSave<World, Character>;
  readonly summaryLagMs = 800;

  readonly #stored: SaveDocument;
  /** Each section's revision when it was last captured, for the parts that have been. */
  readonly #revisions = new WeakMap<object, unknown[]>();
  #isNew: boolean;

  /** It takes `stored` over, which must share nothing with the game. One that `isNew` is not stored yet. */
  constructor(live: LiveSave<World, Character>, stored: SaveDocument, isNew: boolean) {
    this.live = live;
    this.#stored = stored;
    this.#isNew = isNew;
  }

  takeEdits(isThorough: boolean): Edit[] {
    if (this.#isNew) {
      // By itself and unrepaired, so that a repair's undo record can hold it.
      this.#isNew = false;
      return [[[], this.#stored]];
    }
    const { worldPart, characterParts } = this.live;
    const { world, characters } = this.#stored;
    const edits: Edit[] = [];
    this.#compare(world, worldPart, ["world"], edits, isThorough);
    for (const id of Object.keys(characters)) {
      if (characterParts.has(id)) continue;
      delete characters[id];
      edits.push([["characters", id]]);
    }
    for (const [id, part] of characterParts) {
      if (!Object.hasOwn(characters, id)) {
        setOwn(characters, id, {});
        edits.push([["characters", id], {}]);
      }
      this.#compare(characters[id] as SavedSections, part, ["characters", id], edits, isThorough);
    }
    return edits;
  }

  takeRepairs(): string[] {
    return this.#isNew ? [] : this.live.repairs.splice(0);
  }

  snapshot(): Buffer {
    return Buffer.from(JSON.stringify(this.#stored));
  }

  summary(): unknown {
    return this.live.summarize(this.#stored);
  }

  #compare<Subject>(
    stored: SavedSections,
    part: Part<World, Subject>,
    path: string[],
    edits: Edit[],
    isThorough: boolean,
  ): void {
    const { sections, carried } = part;
    const subject = part.subject as Subject;
    const { world } = this.live;
    const revisions = this.#revisions.get(part) ?? this.#meet(stored, part, path, edits);
    for (let index = 0; index < sections.length; index++) {
      const section = sections[index] as (typeof sections)[number];
      if (carried.size > 0 && carried.has(section.key)) continue;
      if (section.revision) {
        const revision = section.revision(subject, world);
        if (revision === revisions[index] && !isThorough) continue;
        revisions[index] = revision;
      }
      update(stored, section.key, section.capture(subject, world), path, edits);
    }
  }

  /** What a part carries never changes, so it is compared once. A migration may have changed it. */
  #meet<Subject>(stored: SavedSections, part: Part<World, Subject>, path: string[], edits: Edit[]) {
    const { sections, carried } = part;
    for (const key of Object.keys(stored)) {
      if (carried.has(key) || sections.some((section) => section.key === key)) continue;
      delete stored[key];
      edits.push([[...path, key]]);
    }
    for (const [key, value] of carried) update(stored, key, value, path, edits);
    const revisions = sections.map((): unknown => NEVER_CAPTURED);
    this.#revisions.set(part, revisions);
    return revisions;
  }
}

function update(stored: SavedSections, key: string, fresh: unknown, path: string[], edits: Edit[]) {
  const before = Object.hasOwn(stored, key) ? stored[key] : undefined;
  path.push(key);
  const after = diffInto(before, fresh ?? null, path, edits);
  path.pop();
  if (after !== before) setOwn(stored, key, after);
}
