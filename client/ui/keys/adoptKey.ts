import { secretFrom } from "../../net/secret.ts";
import { Refusal } from "../kit/problem.ts";
import { toast } from "../kit/Toasts.tsx";
import { tell } from "../kit/tell.tsx";
import { counted } from "../kit/wording.ts";
import { secret } from "../page/player.ts";
import { showTitle } from "../page/route.ts";
import {
  everyGameIn,
  gamesOfKey,
  type KeyedGames,
  noteKeyOffered,
  switchToKey,
} from "./keyring.ts";

/** The games of a typed code, a key's link or its file. */
export async function gamesOfCode(text: string): Promise<KeyedGames> {
  const key = secretFrom(text);
  if (!key) throw new Refusal("A recovery code is seven groups of four letters and digits.");
  const found = await gamesOfKey(key);
  // A mistyped code is a valid stranger with no games.
  if (everyGameIn(found.games).length > 0) return found;
  throw new Refusal("No games on this server belong to that code.");
}

export async function adoptKey(found: KeyedGames): Promise<void> {
  const isOther = found.key !== secret.value;
  const former = isOther ? everyGameIn((await gamesOfKey(secret.value)).games) : [];
  await switchToKey(found);
  noteKeyOffered();
  showTitle();
  const welcome = `Found ${counted(everyGameIn(found.games).length, "game")}.`;
  if (former.length === 0) return toast("reward", `Welcome back. ${welcome}`);
  tell(
    "Both keys are kept",
    `${welcome} What this browser had before is under Saves, and opens with one press:`,
    former.map(({ name }) => name),
  );
}
