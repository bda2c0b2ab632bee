import { z } from "zod";
import { isSaveError, type Shelf } from "../durable/index.ts";
import type { StoredGame } from "./catalog.ts";
import type { Games } from "./games.ts";
import type { AscentSaves } from "./openSaves.ts";
import { Refusal } from "./refusal.ts";
import { memberOf } from "./roster.ts";
import { arrange, Bookmark, chooseSlot, type SlotWish } from "./slots.ts";

const MAX_INVITED_GAMES = 50;
/** Each stays in the player's list for 30 days, so past this many they can start no other. */
const MAX_DELETED_GAMES = 100;
/** How long a slot stays spoken for if the process that took it never comes back to it. */
const PENDING_MS = 60_000;

const PlayerEntry = z.object({ games: z.array(Bookmark), activeId: z.string().nullable() });
type PlayerEntry = z.infer<typeof PlayerEntry>;

const NO_GAMES: PlayerEntry = { games: [], activeId: null };

const KEY_PREFIX = "player-";
const keyOf = (player: string) => KEY_PREFIX + player;

export type HeldGame = Bookmark & StoredGame & { owned: boolean };

/** Everything in a player's list, checked against the games themselves. */
export interface Holdings {
  slots: (HeldGame | null)[];
  invited: HeldGame[];
  /** Of the daily Labyrinth. */
  runs: HeldGame[];
  /** The player's own, newest first. */
  deleted: HeldGame[];
  activeId: string | null;
}

export interface Admission {
  /** Given if the game is to be the player's own. */
  slot?: SlotWish;
  /** Whether Continue should open it from now on. */
  activate?: boolean;
}

/**
 * Each player's list of games, so that showing it costs the same however many saves there are.
 * A bookmark is written before its game names the player, and counts only while the game does.
 * So a crash between the two writes leaves a bookmark that leads nowhere, never a lost game.
 */
export class Players {
  private readonly entries: Shelf<PlayerEntry>;

  constructor(
    private readonly games: Games,
    readonly slotCount: number,
    /** Whether other nodes write to the same store. */
    private readonly isShared = false,
  ) {
    this.entries = games.saves.entries(PlayerEntry);
  }

  async holdingsOf(player: string): Promise<Holdings> {
    const entry = await this.read(player);
    const { owned, invited, deleted } = await this.check(player, entry.games);
    return {
      slots: arrange(owned, this.slotCount),
      invited: invited.filter(({ roster }) => !roster?.daily),
      runs: invited.filter(({ roster }) => roster?.daily),
      deleted,
      activeId: entry.activeId,
    };
  }

  /** Makes room for a game in the player's list, then runs `write`, which names them in it. */
  async admit<Result>(
    player: string,
    id: string,
    { slot, activate = false }: Admission,
    write: () => Promise<Result>,
  ): Promise<Result> {
    const reserved = await this.reserve(player, id, slot);
    const isOurs = (bookmark: Bookmark) => reserved !== undefined && isSame(reserved, bookmark);
    const settle = (isActive: boolean) =>
      this.entries.update(keyOf(player), (entry = NO_GAMES) => ({
        games: entry.games.map((game) => (isOurs(game) ? { ...game, pending: false } : game)),
        activeId: isActive ? id : entry.activeId,
      }));
    const result = await write().catch(async (error) => {
      // The bookmark stays: a write that reports failure may have landed, or a twin request's may.
      await settle(false);
      throw error;
    });
    await settle(activate);
    return result;
  }

  /** Lists a game that names the player already, whatever room they have for it. */
  async remember(player: string, id: string, { activate }: { activate: boolean }): Promise<void> {
    const isListed = (entry: PlayerEntry) => entry.games.some((bookmark) => bookmark.id === id);
    const known = await this.read(player);
    if (isListed(known) && (!activate || known.activeId === id)) return;
    const bookmark = { id, slot: null, at: Date.now(), pending: false };
    await this.entries.update(keyOf(player), (entry = NO_GAMES) => ({
      games: isListed(entry) ? entry.games : [...entry.games, bookmark],
      activeId: activate ? id : entry.activeId,
    }));
  }

  async heldGame(player: string, id: string): Promise<HeldGame | undefined> {
    const bookmarks = (await this.read(player)).games.filter((bookmark) => bookmark.id === id);
    return Object.values(await this.check(player, bookmarks)).flat()[0];
  }

  /** Brings a deleted game back, into the list of each member. */
  async undelete(id: string): Promise<void> {
    for (const { player } of (await this.games.rosterOf(id))?.members ?? []) {
      if (player !== null) await this.remember(player, id, { activate: false });
    }
    await this.games.saves.undelete(id);
  }

  /** Takes a game off the player's list. A list that is left empty is not kept. */
  forget(player: string, id: string): Promise<void> {
    return this.tidy(player, (bookmarks) => bookmarks.filter((bookmark) => bookmark.id !== id));
  }

  /** Takes the games that no longer exist off the player's list. */
  async forgetPurged(player: string): Promise<void> {
    const gone: Bookmark[] = [];
    for (const bookmark of (await this.read(player)).games) {
      if (!isSpokenFor(bookmark, true) && !(await this.games.find(bookmark.id)))
        gone.push(bookmark);
    }
    await this.tidy(player, (bookmarks) =>
      bookmarks.filter((one) => !gone.some((other) => isSame(one, other))),
    );
  }

  /** For a game that is no longer the player's own, lest a damaged roster make it theirs again. */
  vacateSlot(player: string, id: string): Promise<void> {
    return this.tidy(player, (bookmarks) =>
      bookmarks.map((bookmark) => (bookmark.id === id ? { ...bookmark, slot: null } : bookmark)),
    );
  }

  private async tidy(player: string, change: (bookmarks: Bookmark[]) => Bookmark[]) {
    // Rebuilds a damaged list.
    await this.read(player);
    await this.entries.update(keyOf(player), (entry = NO_GAMES) => {
      const games = change(entry.games);
      return games.length > 0 ? { ...entry, games } : undefined;
    });
  }

  private async reserve(player: string, id: string, wish: SlotWish | undefined) {
    const seen = (await this.read(player)).games;
    const settled = seen.filter((bookmark) => !isSpokenFor(bookmark, this.isShared));
    const { owned, invited, deleted } = await this.check(player, settled);
    const isIn = (group: Bookmark[], bookmark: Bookmark) => group.some((b) => isSame(b, bookmark));

    const written = await this.entries.update(keyOf(player), (entry = NO_GAMES) => {
      const previous = entry.games.find((bookmark) => bookmark.id === id);
      const others = entry.games.filter((bookmark) => bookmark !== previous);
      // What another request is writing, or has written since we looked, is taken at its word.
      const unchecked = others.filter((bookmark) => !isIn(settled, bookmark));
      const among = (group: Bookmark[]) => others.filter((bookmark) => isIn(group, bookmark));
      const own = [...among(owned), ...unchecked.filter(({ slot }) => slot !== null)];
      const guest = [...among(invited), ...unchecked.filter(({ slot }) => slot === null)];
      if (!wish && guest.length >= MAX_INVITED_GAMES) {
        const limit = `You can be in at most ${MAX_INVITED_GAMES} games of other players and daily runs.`;
        throw new Refusal("no_free_slot", `${limit} Leave one first.`);
      }
      if (wish && !previous && deleted.length >= MAX_DELETED_GAMES) {
        const limit = `You have ${MAX_DELETED_GAMES} recently deleted games, which is the limit.`;
        throw new Refusal("no_free_slot", `${limit} Bring one back, or restart a game instead.`);
      }

      const slot = wish
        ? chooseSlot(arrange(own, this.slotCount), { preferably: previous?.slot, ...wish })
        : (previous?.slot ?? null);
      const at = Math.max(Date.now(), ...entry.games.map((bookmark) => bookmark.at + 1));
      const bookmark = { id, slot, at, pending: true };
      return { ...entry, games: [...own, ...guest, ...among(deleted), bookmark] };
    });
    return written?.games.at(-1);
  }

  private async check(player: string, bookmarks: Bookmark[]) {
    const found = await Promise.all(
      bookmarks.map(async (bookmark): Promise<HeldGame[]> => {
        const game = await this.games.find(bookmark.id);
        if (!game) return [];
        // With its roster damaged, a game stays where the player last had it.
        if (!game.roster) return [{ ...bookmark, ...game, owned: bookmark.slot !== null }];
        const member = memberOf(game.roster, player);
        const { ownerId, daily } = game.roster;
        // A daily run takes no slot. Once it is ranked it is listed only for its owner to delete.
        if (!member || (daily?.verdict && member.id !== ownerId)) return [];
        return [{ ...bookmark, ...game, owned: member.id === ownerId && !daily }];
      }),
    );
    const present = found.flat().filter(({ info }) => info.deletedAt === undefined);
    return {
      owned: present.filter((game) => game.owned),
      invited: present.filter((game) => !game.owned),
      deleted: found
        .flat()
        .filter((game) => game.owned && !present.includes(game))
        .sort((one, other) => (other.info.deletedAt ?? 0) - (one.info.deletedAt ?? 0)),
    };
  }

  private async read(player: string): Promise<PlayerEntry> {
    try {
      return (await this.entries.read(keyOf(player))) ?? NO_GAMES;
    } catch (error) {
      if (isSaveError(error, "damaged")) return this.rebuild(player);
      throw error;
    }
  }

  /** The rosters hold the truth, so a damaged list costs one search through them and no game. */
  private async rebuild(player: string): Promise<PlayerEntry> {
    const { store, logger } = this.games.saves;
    const games: Bookmark[] = [];
    for (const id of [...(await store.ids("present")), ...(await store.ids("deleted"))]) {
      const roster = await this.games.rosterOf(id);
      if (roster && memberOf(roster, player)) games.push({ id, slot: null, at: 0, pending: false });
    }
    const entry = { games, activeId: null };
    await this.entries.write(keyOf(player), entry);
    logger.warn({ games: games.length }, "rebuilt a player's damaged list of games");
    return entry;
  }
}

/** The players all of whose games have been purged. It reads every list: for the host alone. */
export async function ownersOfEmptyLists(saves: AscentSaves): Promise<string[]> {
  const { store } = saves;
  const ids = new Set([...(await store.ids("present")), ...(await store.ids("deleted"))]);
  const players: string[] = [];
  for (const key of await store.values.keys()) {
    if (!key.startsWith(KEY_PREFIX)) continue;
    const entry = await saves
      .entries(PlayerEntry)
      .read(key)
      .catch(() => undefined);
    if (entry?.games.every(({ id }) => !ids.has(id))) players.push(key.slice(KEY_PREFIX.length));
  }
  return players;
}

const isSame = (one: Bookmark, other: Bookmark) => one.id === other.id && one.at === other.at;

/** On a lone server, one left pending from before it began belongs to a process that crashed. */
const isSpokenFor = ({ pending, at }: Bookmark, isShared: boolean) =>
  pending && at > Date.now() - PENDING_MS && (isShared || at > performance.timeOrigin);
