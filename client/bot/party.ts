import type { GameDetails } from "../../shared/protocol/http.ts";
import { Api } from "../net/api.ts";
import { createSecret } from "../net/secret.ts";

export const newPlayer = (url: string): Api => new Api(url, createSecret());

const inviteCodeOf = ({ invite }: GameDetails): string =>
  new URLSearchParams(invite ? new URL(invite.url).hash.slice(1) : "").get("invite") ?? "";

/** Brings a new player into a game by its invite link, as a friend would come. */
export async function invite(owner: Api, gameId: string, playerName: string): Promise<Api> {
  const guest = newPlayer(owner.baseUrl);
  await guest.acceptInvite(inviteCodeOf(await owner.game(gameId)), playerName);
  return guest;
}

export interface BotParty {
  gameId: string;
  owner: Api;
  /** The owner is the first. */
  players: Api[];
}

/** Makes a game and invites the rest. `onCreated` hears of it even if an invite then fails. */
export async function formParty(
  url: string,
  name: string,
  size: number,
  onCreated?: (party: BotParty) => void,
): Promise<BotParty> {
  const owner = newPlayer(url);
  const game = await owner.newGame({ playerName: "Bot 1", name });
  const guests = Array.from({ length: size - 1 }, () => newPlayer(url));
  const party = { gameId: game.id, owner, players: [owner, ...guests] };
  onCreated?.(party);
  const code = inviteCodeOf(game);
  await Promise.all(guests.map((guest, index) => guest.acceptInvite(code, `Bot ${index + 2}`)));
  return party;
}
