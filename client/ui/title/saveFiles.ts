import type { GameListing } from "../../../shared/protocol/http.ts";
import { LIMITS } from "../../../shared/protocol/limits.ts";
import { download } from "../kit/download.ts";
import { Refusal } from "../kit/problem.ts";
import { tell } from "../kit/tell.tsx";
import { api, playerName } from "../page/player.ts";

export async function exportGame({ id, name }: GameListing): Promise<void> {
  const text = JSON.stringify(await api.value.exportGame(id), null, 2);
  const fileName = `ascent-${name.replace(/[^\p{L}\p{N}]+/gu, "-").toLowerCase()}.json`;
  download(fileName, "application/json", text);
}

export async function importGame(file: File): Promise<void> {
  if (file.size > LIMITS.importBytes) {
    throw new Refusal(`A save file can be at most ${LIMITS.importBytes / 2 ** 20} MB.`);
  }
  const { notes } = await api.value.importGame(file, playerName.value);
  const rest =
    notes.length > 0 ? "Some things were changed or left out:" : "Everything carried over.";
  tell("Game imported", `It is now in one of your slots. ${rest}`, notes);
}
