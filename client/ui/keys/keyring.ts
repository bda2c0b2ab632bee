import { z } from "zod";
import {
  type GameList,
  type GameListing,
  MAX_KEPT_KEYS,
  Secret,
} from "../../../shared/protocol/http.ts";
import { Api } from "../../net/api.ts";
import { api, isNewcomer, playerName, secret } from "../page/player.ts";
import { stored } from "../page/stored.ts";

/** The keys that this browser has used besides `secret`, the latest first. None is ever dropped. */
const otherKeys = stored("localStorage", "otherKeys", z.array(Secret), () => []);

/** The keys that the player has been shown, or has said that they need no copy of. */
export const keysOffered = stored("localStorage", "keysOffered", z.array(Secret), () => []);

export interface KeyedGames {
  key: string;
  games: GameList;
}

export const playableIn = ({ slots, invited }: GameList): GameListing[] =>
  [...slots, ...invited].filter((game) => game !== null);

export const everyGameIn = (games: GameList): GameListing[] => [
  ...playableIn(games),
  ...games.deleted,
];

const hasGames = ({ games }: KeyedGames) => everyGameIn(games).length > 0;

export async function gamesOfKey(key: string): Promise<KeyedGames> {
  return { key, games: await new Api(location.origin, key).games() };
}

let cookieRead: Promise<void> | undefined;

/** Under HTTPS the keys are also kept in a cookie, which outlasts a clearing of script storage. */
export function syncKeyCookie(): Promise<void> {
  if (location.protocol !== "https:") return Promise.resolve();
  cookieRead ??= readCookie().catch((error) => {
    cookieRead = undefined;
    throw error;
  });
  return cookieRead;
}

async function readCookie(): Promise<void> {
  const { keys } = await api.value.keepKeys([]);
  // The key that this page made up a moment ago has no games, and gives way.
  if (isNewcomer && keys[0]) {
    secret.value = keys[0];
    await takeHeroName(await gamesOfKey(keys[0]));
  }
  otherKeys.value = [...new Set([...otherKeys.value, ...keys])].filter(
    (key) => key !== secret.value,
  );
  await writeCookie();
}

async function writeCookie(): Promise<void> {
  if (location.protocol !== "https:") return;
  await api.value.keepKeys([secret.value, ...otherKeys.value].slice(0, MAX_KEPT_KEYS));
}

/** The games of the key in use, and of each other key that has some. */
export async function gamesOfEveryKey(): Promise<{ own: GameList; others: KeyedGames[] }> {
  await syncKeyCookie();
  const [own, ...rest] = await Promise.all([
    gamesOfKey(secret.value),
    ...otherKeys.value.map(gamesOfKey),
  ]);
  const others = rest.filter(hasGames);
  if (hasGames(own) || !others[0]) return { own: own.games, others };
  await switchToKey(others[0]);
  return { own: others[0].games, others: others.slice(1) };
}

/** Plays under another key, with the name that its hero has. The present key is kept. */
export async function switchToKey(found: KeyedGames): Promise<void> {
  const { key } = found;
  otherKeys.value = [secret.value, ...otherKeys.value].filter((other) => other !== key);
  secret.value = key;
  // If the cookie cannot be written now, the next visit does it.
  await Promise.allSettled([writeCookie(), takeHeroName(found)]);
}

async function takeHeroName({ games }: KeyedGames): Promise<void> {
  if (!games.activeId) return;
  // The name is a courtesy, and a damaged game has none to give.
  const game = await api.value.game(games.activeId).catch(() => undefined);
  playerName.value = game?.members.find(({ id }) => id === game.memberId)?.name ?? playerName.value;
}

export function noteKeyOffered(key = secret.value): void {
  keysOffered.value = [...new Set([...keysOffered.value, key])];
}
