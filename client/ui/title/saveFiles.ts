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
  const { id, notes } = await api.value.importGame(file, playerName.value);
  // The import is done, whether or not this is answered.
  const game = await api.value.game(id).catch(() => undefined);
  const waiting = game?.members.filter((member) => game.waitingIds.includes(member.id)) ?? [];
  const sentences = [
    game ? `It is in one of your slots, as “${game.name}”.` : "It is in one of your slots.",
    waiting.length > 0 &&
      `Waiting for their players: ${waiting.map(({ name }) => name).join(", ")}. Give them out under Party.`,
    notes.length > 0 ? "Some things were changed or left out:" : "Everything carried over.",
  ];
  tell("Game imported", sentences.filter(Boolean).join(" "), notes);
}
