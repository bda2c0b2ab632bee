import type { Note, SaveDocument } from "../durable/index.ts";
import { ascentSave } from "../game/save.ts";
import type { GameInFile } from "./exportFile.ts";
import { badFile } from "./problems.ts";

/**
 * Restores the world and every character, as the room would when each of them joins, and gives
 * what that captures. So all repairs happen now, and only what the rules themselves wrote is stored.
 */
export function restoreOnTrial({ document, members }: GameInFile, note: Note): SaveDocument {
  const live = ascentSave.restore(document);
  if (live.world.run) throw badFile("A run of the daily Labyrinth cannot be imported.");
  const passOnNotes = (prefix = "") => {
    for (const text of live.notes.splice(0)) note(prefix + text);
  };
  // Part of the world waits for the first character. With a visitor, its notes are nobody's.
  const visitor = "";
  live.admit(visitor);
  live.forget(visitor);
  passOnNotes();

  for (const { id, name } of members) {
    if (!Object.hasOwn(document.characters, id)) continue;
    live.admit(id);
    live.release(id);
    passOnNotes(members.length > 1 ? `${name}: ` : "");
  }
  return live.capture();
}
