import { z } from "zod";
import { DIFFICULTIES } from "../../shared/content/ids.ts";
import { isSaveError, type SaveInfo } from "../durable/storage.ts";
import type { AscentSaves } from "./openSaves.ts";

const SAMPLED_SAVES = 16;

const AscentSummary = z.object({
  difficulty: z.enum(DIFFICULTIES),
  playSeconds: z.number(),
  characters: z.looseObject({}),
});

/** The save library keeps any game in the same kind of folder, and format 1 does not name it. */
export const isOtherGame = ({ newest, isNewerFormat, isOtherGame }: SaveInfo): boolean =>
  isOtherGame ||
  (newest !== undefined && !isNewerFormat && !AscentSummary.safeParse(newest.summary).success);

/** Refuses a store whose saves are another game's, going by the first few. */
export async function requireOwnSaves(saves: AscentSaves): Promise<void> {
  let hasOthers = false;
  for (const id of (await saves.store.ids("present")).slice(0, SAMPLED_SAVES)) {
    const info = await saves.describe(id).catch((error) => {
      if (!isSaveError(error)) throw error;
    });
    if (!info?.newest) continue;
    if (!isOtherGame(info)) return;
    hasOthers = true;
  }
  if (hasOthers)
    throw new Error("These saves are another game's, not Ascent's. Nothing was changed.");
}
