import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { requirePlayableSize, withoutUnknownBulk } from "./bulk.ts";
import { type GameInFile, isExportFile, readExportFile } from "./exportFile.ts";
import { readLooseJson } from "./looseJson.ts";
import { readOriginalSave } from "./original/index.ts";
import { foreignFile, Notes } from "./problems.ts";
import { restoreOnTrial } from "./trial.ts";

export interface CheckedGame extends GameInFile {
  notes: string[];
}

/** Touches no storage. `playerName` is for a save that has no names of its own. */
export function readSaveFile(bytes: Uint8Array, playerName = "Player 1"): CheckedGame {
  const text = legacyHookDecode(bytes, "utf-8");
  if (text.includes("\0")) throw foreignFile("it is not UTF-8 text");
  const fields = readLooseJson(text);
  if (Array.isArray(fields)) throw foreignFile("it holds a list");

  const notes = new Notes();
  if (text.includes("\uFFFD")) {
    notes.add("some characters are not UTF-8, so a name or a seed may have changed");
  }
  const game = isExportFile(fields)
    ? readExportFile(fields, notes.add)
    : readOriginalSave(fields, playerName, notes.add);
  const trimmed = withoutUnknownBulk(game.document, notes.add);
  const document = restoreOnTrial({ ...game, document: trimmed }, notes.add);
  requirePlayableSize(document);
  return { ...game, document, notes: notes.list() };
}
