import { Api } from "../net/api.ts";
import { createSecret } from "../net/secret.ts";

export const newPlayer = (url: string): Api => new Api(url, createSecret());

/** Brings a new player into a game by its invite link, as a friend would come. */
export async function invite(owner: Api, gameId: string, playerName: string): Promise<Api> {
  const { invite: link } = await owner.game(gameId);
  const code = new URLSearchParams(new URL(link?.url ?? owner.baseUrl).hash.slice(1)).get("invite");
  const guest = newPlayer(owner.baseUrl);
  await guest.acceptInvite(code ?? "", playerName);
  return guest;
}
