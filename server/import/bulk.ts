// Whatever a save holds is copied into each of its records, so an import keeps no dead weight.
import type { Note, SaveDocument } from "../durable/index.ts";
import { ascentSave } from "../game/save.ts";
import { quote, tooMuch } from "./problems.ts";

/** Room for the sections of a few systems that another build has and this one lacks. */
const UNKNOWN_SECTION_BYTES = 16 * 1024;
/** Several times what the fullest real game needs for each. */
const MOST_BYTES = { world: 192 * 1024, character: 24 * 1024, groundItem: 400 };

const bytesOf = (value: unknown) => Buffer.byteLength(JSON.stringify(value) ?? "");

/** Sections that this version does not know are kept only as long as they stay small. */
export function withoutUnknownBulk(document: SaveDocument, note: Note): SaveDocument {
  const fresh = ascentSave.restore({ world: {}, characters: {} });
  fresh.admit("model");
  const model = fresh.capture();
  let leftBytes = UNKNOWN_SECTION_BYTES;

  const trim = (sections: object, known: object = {}, path: string) =>
    Object.fromEntries(
      Object.entries(sections).filter(([key, value]) => {
        if (Object.hasOwn(known, key)) return true;
        const bytes = bytesOf([key, value]);
        const isKept = bytes <= leftBytes;
        if (isKept) leftBytes -= bytes;
        const fate = isKept ? "It is kept, but has no effect" : "It is too large to be kept";
        note(
          `${path}.${/^[\w-]{1,40}$/.test(key) ? key : quote(key)} is not a known field. ${fate}`,
        );
        return isKept;
      }),
    );
  const world = trim(document.world, model.world, "world");
  const characters = Object.entries(document.characters).map(([id, sections]) => [
    id,
    trim(sections, model.characters.model, `characters.${id}`),
  ]);
  return { world, characters: Object.fromEntries(characters) };
}

/** Refuses bulk that hides in known sections, such as names without end. */
export function requirePlayableSize(document: SaveDocument): void {
  const { droppedLoot } = document.world;
  const most =
    MOST_BYTES.world +
    MOST_BYTES.character * Object.keys(document.characters).length +
    MOST_BYTES.groundItem * (Array.isArray(droppedLoot) ? droppedLoot.length : 0);
  if (bytesOf(document) <= most) return;
  const limit = `the limit for such a party and ground is ${Math.floor(most / 1024)} KB`;
  throw tooMuch(`more in it than play can put there: ${limit}`);
}
