import { FIRST_LEVEL } from "../../../shared/content/levels/index.ts";
import type { Level } from "../../../shared/content/levels/level.ts";
import { newId } from "../../access/secrets.ts";
import type { Note } from "../../durable/index.ts";
import { ascentSave } from "../../game/save.ts";
import { conform } from "../conform.ts";
import type { GameInFile } from "../exportFile.ts";
import { requireRoomOnGround } from "../groundLimit.ts";
import type { Fields } from "../looseJson.ts";
import { foreignFile, quote } from "../problems.ts";
import { oneOf } from "../spelling.ts";
import { characterOf } from "./character.ts";
import { levelNamed } from "./places.ts";
import { OriginalSave } from "./schema.ts";
import { worldOf } from "./world.ts";

const fieldNamed = oneOf(OriginalSave.keyof().options);

/** Any game's save might have these. */
const COMMON_FIELDS = new Set(
  "health stamina gold items level difficulty upgrades buffs perks npcs".split(" "),
);

/** The file has no marker. A stray field is forgiven only beside one that few games would have. */
function requireOriginal(fields: Fields): void {
  const keys = [...fields.keys()];
  const known = keys.flatMap((key) => fieldNamed(key) ?? []);
  const unknown = keys.filter((key) => !fieldNamed(key));
  const isTelling = known.some((field) => !COMMON_FIELDS.has(field));
  if (unknown.length > 0 && !(isTelling && known.length > unknown.length)) {
    const names = unknown.slice(0, 4).map(quote).join(", ");
    throw foreignFile(`it looks like another program's file, with ${names}`);
  }
  if (!isTelling && !known.includes("health")) throw foreignFile("it holds no character");
}

export function readOriginalSave(fields: Fields, playerName: string, note: Note): GameInFile {
  requireOriginal(fields);
  requireRoomOnGround(fields);
  const save = OriginalSave.parse(conform(fields, OriginalSave, note));
  const named = levelNamed(save.level ?? FIRST_LEVEL);
  if (!named) note(`level ${quote(save.level ?? "")} is not in this game, so you are in Level 1`);
  const level = named ?? (levelNamed(FIRST_LEVEL) as Level);
  const character = characterOf(named ? save : { ...save, posX: 0, posY: 0 }, level, note);
  const id = newId();
  return {
    name: "Ascent of the Mortal",
    npcsCanBeHurt: false,
    members: [{ id, name: playerName }],
    // Its items have the shape of our format 1.
    document: ascentSave.migrate(
      { world: worldOf(save, level, note), characters: { [id]: character } },
      1,
    ),
  };
}
