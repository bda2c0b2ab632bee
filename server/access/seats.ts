import type { SeatRequest } from "../../shared/protocol/http.ts";
import { LIMITS } from "../../shared/protocol/limits.ts";
import { isSaveError } from "../durable/index.ts";
import type { Admission, Arrival } from "../load/admission.ts";
import { spend } from "../load/allowance.ts";
import { bytesOf } from "../load/shares.ts";
import type { Wait } from "../load/waitingLine.ts";
import type { SeatAuth } from "../room/party.ts";
import type { Access } from "./access.ts";
import type { Visit } from "./catalog.ts";
import { requireSound } from "./listings.ts";
import { Refusal, tooMuchWork } from "./refusal.ts";

/** Whoever played this recently was cut off by a crash or a restart, and does not wait in line. */
const RETURNING_MS = 5 * 60_000;
/** Records that an owner can have written without playing. */
const UNPLAYED_KINDS = ["start", "restart", "restore"];
/** Opening or joining a larger game takes long enough to be paced. */
const LARGE_GAME_BYTES = 128 * 1024;

/** The server is full. The player asks again, and gets in when it is their turn. */
export class MustWait extends Refusal {
  constructor(readonly wait: Wait) {
    super("busy", `The server is full. You are number ${wait.position} in line.`);
  }
}

export interface SeatWish {
  gameId: string;
  player: string;
  address: string | undefined;
  /** The page has had a seat in this game, and lost its connection. */
  isRejoin?: boolean;
  tab?: SeatRequest["tab"];
}

type Standing = Pick<Arrival, "standing"> & Pick<SeatAuth, "memberId" | "gameBytes">;

/** The only way into a room. */
export class Seats {
  /** By game, the request that is opening it. */
  private readonly opening = new Map<string, Promise<unknown>>();

  constructor(
    private readonly access: Access,
    private readonly admission: Admission,
  ) {}

  /**
   * Also makes the game the player's active one. After a crash a whole party asks at once: one
   * request reads the save, and its room answers for the others.
   */
  async reserve(wish: SeatWish) {
    const { gameId, player } = wish;
    refuseIfWaiting(this.admission.stillWaiting(gameId, player));
    await this.opening.get(gameId);
    const inRoom = await this.standingInRoom(wish);
    if (inRoom) return this.seat(wish, inRoom);

    const seating = this.standingInStore(wish).then((standing) => this.seat(wish, standing));
    const ended = Promise.allSettled([seating]).then(() => this.opening.delete(gameId));
    this.opening.set(gameId, ended);
    return seating;
  }

  /** Undefined unless the game is open, and its room knows the player. */
  private async standingInRoom({ gameId, player }: SeatWish): Promise<Standing | undefined> {
    const { rooms, saves } = this.access.games;
    // In a database, another process can have changed the party without the room hearing of it.
    const isShared = saves.store.folder === undefined;
    if (!isShared && !rooms.has(gameId)) return undefined;
    if (isShared) await rooms.call(gameId, "refreshParty");
    const found = await rooms.call(gameId, "findMember", player);
    if (!found) return undefined;
    if (found.hasSeat) return { ...found, standing: found.hasCharacter ? "returning" : "friend" };
    const limit = `${LIMITS.playersOnline} can play at once`;
    throw new Refusal("party_full", `The party is full: ${limit}.`);
  }

  private async standingInStore({ gameId, player }: SeatWish): Promise<Standing> {
    const { games } = this.access;
    const visit = requireSound(await games.visit(gameId, player, "play"));
    games.breakdowns.requireWorking(visit);
    return {
      memberId: visit.member.id,
      standing: wasPlaying(visit) ? "returning" : "newcomer",
      gameBytes: bytesOf(visit.info.newest?.summary),
    };
  }

  private async seat(wish: SeatWish, { memberId, standing, gameBytes }: Standing) {
    const { gameId, player, address, isRejoin } = wish;
    const tab = wish.tab && { id: wish.tab.id, chosenAtMs: Date.now() - wish.tab.chosenAgoMs };
    const { games, players } = this.access;
    refuseIfWaiting(this.admission.admit({ gameId, player, standing }));
    await this.charge(address, gameBytes);
    // A full disk must not keep anyone from playing, and Continue can live with an old answer.
    const activate = () =>
      players.remember(player, gameId, { activate: true }).catch((error) => {
        games.saves.logger.warn({ err: error, saveId: gameId }, "could not note the active game");
      });
    const [reservation] = await Promise.all([
      this.open(gameId, { memberId, player, address, gameBytes, tab, isRejoin }),
      isRejoin || activate(),
    ]);
    return reservation;
  }

  private async charge(address: string | undefined, gameBytes: number): Promise<void> {
    const share = this.access.games.shares.ofAddress(address);
    if (share.players >= share.maxPlayers) {
      const limit = `the limit is ${share.maxPlayers} at once from one address`;
      throw new Refusal("rate_limited", `Too many players: ${limit}.`);
    }
    if (!spend(gameBytes, share.bytes)) throw tooMuchWork();
    if (gameBytes > LARGE_GAME_BYTES) await share.turnFor(gameBytes);
  }

  private open(gameId: string, auth: SeatAuth) {
    const { rooms, breakdowns } = this.access.games;
    return rooms.reserveSeat(gameId, auth).catch((error) => {
      if (isSaveError(error, "too-many-rooms")) {
        throw new MustWait(this.admission.sendBack(gameId, auth.player));
      }
      // The engine names its own troubles and the system's. Any other was thrown by the rules.
      if (!isSaveError(error) && !error.syscall) breakdowns.note(gameId);
      throw error;
    });
  }
}

function refuseIfWaiting(wait: Wait | undefined): void {
  if (wait) throw new MustWait(wait);
}

function wasPlaying({ info: { newest }, member }: Visit): boolean {
  return (
    newest?.summary?.characters[member.id] !== undefined &&
    !UNPLAYED_KINDS.includes(newest.kind) &&
    Date.now() - newest.savedAt < RETURNING_MS
  );
}
