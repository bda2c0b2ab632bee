import { setTimeout as delay } from "node:timers/promises";
import type { z } from "zod";
import {
  type GameList,
  type InviteRequest,
  type LinkRequest,
  NewGameRequest,
} from "../../shared/protocol/http.ts";
import { newGameDocument } from "../game/save.ts";
import type { Access } from "./access.ts";
import { createGame, isCreated } from "./createGame.ts";
import { followLink, invalidLink } from "./links.ts";
import { listingOf, problemOf } from "./listings.ts";
import type { HeldGame, Holdings } from "./players.ts";
import { isDone, type Receipt } from "./receipts.ts";
import { Refusal } from "./refusal.ts";
import { memberOf, type Roster, withMember } from "./roster.ts";
import { hashOf, isSameSecret, newToken } from "./secrets.ts";
import { SlotTaken } from "./slots.ts";
import type { Visitors } from "./visitors.ts";
import { withWaitingHeroTaken } from "./waitingHeroes.ts";

/** After this long, the node that took the first slot is taken to have died before it filled it. */
const TWIN_TIMEOUT_MS = 3000;
const TWIN_POLL_MS = 50;

/** What a player does before they are in a game. Each way into one gives that game's id. */
export class Lobby {
  private readonly continuing = new Map<string, Promise<string>>();

  constructor(
    private readonly access: Access,
    private readonly visitors: Visitors,
  ) {}

  async list(player: string): Promise<GameList> {
    const holdings = await this.access.players.holdingsOf(player);
    const describe = (game: HeldGame) => ({
      ...listingOf(game, game.roster && memberOf(game.roster, player)?.id),
      owned: game.owned,
    });
    return {
      slots: holdings.slots.map((game) => game && describe(game)),
      invited: holdings.invited.map(describe),
      deleted: holdings.deleted.map((game) => ({
        ...describe(game),
        deletedAt: game.info.deletedAt ?? 0,
      })),
      activeId: activeGameOf(holdings)?.id ?? null,
    };
  }

  async newGame(
    player: string,
    request: z.output<typeof NewGameRequest>,
    receipt?: Receipt,
    isVisit?: boolean,
  ): Promise<string> {
    const { playerName, name, slot, difficulty, labyrinthSeed, mapSize, npcsCanBeHurt } = request;
    const settings = { difficulty, labyrinthSeed, mapSize, npcsCanBeHurt };
    const { id } = await createGame(this.access, {
      document: newGameDocument({ seed: newToken(), ...settings }),
      members: [{ name: playerName, player }],
      name,
      slot,
      npcsCanBeHurt,
      receipt,
      isVisit,
    });
    if (isVisit) this.visitors.watch(id);
    return id;
  }

  /** The active game, or else a new one, if `mayCreate` agrees. A double click makes only one. */
  continue(
    player: string,
    playerName: string,
    mayCreate: () => Promise<void>,
    receipt?: Receipt,
  ): Promise<string> {
    const open = async () => {
      if (receipt && (await isCreated(this.access, receipt))) return receipt.id;
      const givesUpAt = performance.now() + TWIN_TIMEOUT_MS;
      for (let isFirstTry = true; ; isFirstTry = false) {
        const holdings = await this.access.players.holdingsOf(player);
        const active = activeGameOf(holdings);
        if (active) return requireOpenable(active, holdings);
        if (isFirstTry) await mayCreate();
        // Twin requests on two nodes both ask for the first slot, and only one can get it.
        const slot = performance.now() < givesUpAt ? 0 : undefined;
        try {
          return await this.newGame(
            player,
            NewGameRequest.parse({ playerName, slot }),
            receipt,
            true,
          );
        } catch (error) {
          if (slot === undefined || !(error instanceof SlotTaken)) throw error;
        }
        await delay(TWIN_POLL_MS);
      }
    };
    const opening =
      this.continuing.get(player) ?? open().finally(() => this.continuing.delete(player));
    this.continuing.set(player, opening);
    return opening;
  }

  /** A member who follows the link again stays who they are, unless they ask for a waiting hero. */
  async acceptInvite(
    player: string,
    { code, playerName: name, heroId }: z.output<typeof InviteRequest>,
    receipt?: Receipt,
  ): Promise<string> {
    const { games, players } = this.access;
    const { id, token, roster } = await followLink(games, code);
    const join = (current: Roster) => {
      const member = memberOf(current, player);
      if (isDone(current, receipt) || (member && (heroId ?? member.id) === member.id))
        return current;
      if (!isSameSecret(token, current.invite)) throw invalidLink();
      if (heroId !== undefined) return withWaitingHeroTaken(current, heroId, player);
      return withMember(current, { name, player });
    };
    if (join(roster) === roster) await players.remember(player, id, { activate: true });
    else
      await players.admit(player, id, { activate: true }, () =>
        games.changeRoster(id, join, receipt),
      );
    return id;
  }

  /** Gives a character to this player, and takes it from whoever held it. */
  async claim(
    player: string,
    { code, playerName: name }: z.output<typeof LinkRequest>,
    receipt?: Receipt,
  ): Promise<string> {
    const { games, players } = this.access;
    const { id, token, roster } = await followLink(games, code);
    if (isDone(roster, receipt)) return id;
    const claimedIn = (current: Roster) => {
      const claimed = current.members.find((member) => member.claim === hashOf(token));
      if (!claimed) throw invalidLink();
      if ((memberOf(current, player) ?? claimed) !== claimed) {
        throw new Refusal("forbidden", "You already have another character in this game.");
      }
      return claimed;
    };
    const take = (current: Roster) => {
      const claimed = claimedIn(current);
      const taken = { ...claimed, name, player, claim: null };
      const members = current.members.map((member) => (member === claimed ? taken : member));
      if ((claimed.player ?? player) === player) return { ...current, members };
      // Whoever loses the character knows the invite, and may have made an offer of the game.
      return { ...current, members, invite: newToken(), heirId: undefined };
    };
    const { id: memberId, player: former } = claimedIn(roster);
    const slot = memberId === roster.ownerId && !roster.daily ? {} : undefined;
    await players.admit(player, id, { slot, activate: true }, () =>
      games.changeRoster(id, take, receipt),
    );
    if (former !== null && former !== player) await players.forget(former, id);
    return id;
  }
}

/** The game played last. If that is gone, the one saved last. */
function activeGameOf({ slots, invited, activeId }: Holdings): HeldGame | undefined {
  const savedAt = (game: HeldGame) => game.info.newest?.savedAt ?? 0;
  const all = [...slots.filter((game) => game !== null), ...invited];
  return (
    all.find((game) => game.id === activeId) ??
    all.sort((one, other) => savedAt(other) - savedAt(one))[0]
  );
}

/** A damaged game is named. Quietly starting another would make it look as if it had never been. */
function requireOpenable(game: HeldGame, { slots }: Holdings): string {
  const problem = problemOf(game);
  if (!problem) return game.id;
  const { name } = listingOf(game, undefined);
  const where = game.owned ? ` in slot ${slots.indexOf(game) + 1}` : "";
  throw new Refusal("damaged", `"${name}"${where} cannot be opened. ${problem}`);
}
