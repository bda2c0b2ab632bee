import { isSaveError } from "../durable/storage.ts";
import { ascentSave } from "../game/save.ts";
import type { StoredGame } from "./catalog.ts";
import { problemOf } from "./listings.ts";
import type { AscentSaves } from "./openSaves.ts";

/** A hero settles on the ground, and the protection of their arrival runs out. */
const CHANGE_BY_THEMSELVES = ["motion", "protectedSeconds"];

const atRest = (character: unknown) =>
  JSON.stringify(character, (key, value) =>
    CHANGE_BY_THEMSELVES.includes(key) ? undefined : value,
  );

/**
 * Whether the game has one member, no checkpoint but its start, and a hero who is in every way as
 * new: on the same spot, with the same things. Whatever is in doubt counts as played.
 */
export async function isUnplayed(saves: AscentSaves, game: StoredGame): Promise<boolean> {
  const { info, roster } = game;
  if (problemOf(game) || info.status !== "ok" || roster?.members.length !== 1) return false;
  try {
    const history = await saves.history(info.id);
    if (history.some(({ kind, name, pinned }) => kind !== "start" || name || pinned)) return false;
    const { world, characters } = (await saves.read(info.id)).document;
    const fresh = ascentSave.restore({ world, characters: {} });
    for (const id of Object.keys(characters)) fresh.admit(id);
    return atRest(characters) === atRest(fresh.capture().characters);
  } catch (error) {
    if (isSaveError(error)) return false;
    throw error;
  }
}
