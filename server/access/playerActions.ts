import type {
  CheckpointListing,
  LabelRequest,
  Scene,
  SettingsRequest,
} from "../../shared/protocol/http.ts";
import { type CheckpointChoice, isSaveError, type RestoreOptions } from "../durable/index.ts";
import { restartDocument } from "../game/save.ts";
import { spend } from "../load/allowance.ts";
import { bytesOf } from "../load/shares.ts";
import type { Access } from "./access.ts";
import type { Visit } from "./catalog.ts";
import { UNDO_AND_RECORD } from "./games.ts";
import { requireSound } from "./listings.ts";
import type { HeldGame } from "./players.ts";
import { isDone, type Receipt } from "./receipts.ts";
import { Refusal, tooMuchWork } from "./refusal.ts";
import { authorize, type Right } from "./rights.ts";
import { type Member, memberOf, type Roster } from "./roster.ts";
import { newToken } from "./secrets.ts";
import { sceneOf, timelineEntryOf } from "./timeline.ts";

const noSuchCheckpoint = () => new Refusal("not_found", "There is no such checkpoint.");

/** A checkpoint's id as a history lists it, or "latest". */
export function checkpointChoiceOf(text: string): CheckpointChoice {
  if (text === "latest") return text;
  if (/^\d{1,15}$/.test(text)) return Number(text);
  throw noSuchCheckpoint();
}

/** What one player asks of one game. Every method checks their right first. */
export class PlayerActions {
  constructor(
    private readonly access: Access,
    private readonly id: string,
    private readonly player: string,
    private readonly address: string | undefined,
    private readonly receipt?: Receipt,
  ) {}

  visit(right: Right): Promise<Visit> {
    return this.access.games.visit(this.id, this.player, right);
  }

  async history(): Promise<CheckpointListing[]> {
    const visit = requireSound(await this.visit("view"));
    const headers = await this.access.games.saves.history(this.id);
    return headers.map((header) => timelineEntryOf(header, visit));
  }

  async scene(checkpoint: string): Promise<Scene> {
    const { games } = this.access;
    const { info, roster } = requireSound(await this.visit("view"));
    // Only the address pays, so that a member who looks cannot use up the owner's loads.
    const address = games.shares.ofAddress(this.address);
    if (!spend(bytesOf(info.newest?.summary), address.bytes)) throw tooMuchWork();
    const { header, document } = await games.saves.read(this.id, checkpointChoiceOf(checkpoint));
    return sceneOf(document, roster, header.by);
  }

  async label(checkpoint: string, label: LabelRequest): Promise<void> {
    const { saves, rooms } = this.access.games;
    if (await this.isDone()) return;
    const { roster, member } = await this.visitForWork("view", 1);
    const header = (await saves.history(this.id)).find((each) => `${each.sequence}` === checkpoint);
    if (!header) throw noSuchCheckpoint();
    if (header.by !== member.id) authorize(roster, this.player, "labelAny");
    await rooms.label(this.id, header.sequence, label);
    await this.leaveReceipt();
  }

  restore(checkpoint: string): Promise<void> {
    const { games } = this.access;
    return this.replace("restore", (options) =>
      games.restore(this.id, checkpointChoiceOf(checkpoint), options),
    );
  }

  restart(): Promise<void> {
    const { saves, rooms } = this.access.games;
    return this.replace("restart", async (options) => {
      const { document } = await saves.read(this.id);
      return rooms.replace(this.id, restartDocument(document, newToken()), options);
    });
  }

  /** A guest cannot leave a game whose roster is damaged, so this takes it off their list. */
  async delete(): Promise<void> {
    const { games, players } = this.access;
    if (await this.isDone()) return;
    const rosterless = await this.findRosterless();
    if (rosterless && !rosterless.owned) return players.forget(this.player, this.id);
    const { info } = rosterless ?? (await this.visit("delete"));
    if (info.deletedAt === undefined) await games.rooms.delete(this.id).catch(unlessOvertaken);
    await this.leaveReceipt();
  }

  async undelete(): Promise<void> {
    const { players } = this.access;
    if (await this.isDone()) return;
    const rosterless = await this.findRosterless();
    const { info } = rosterless?.owned ? rosterless : await this.visit("undelete");
    if (info.deletedAt === undefined) return;
    await players.admit(this.player, this.id, { slot: {} }, () =>
      players.undelete(this.id).catch(unlessOvertaken),
    );
    await this.leaveReceipt();
  }

  changeSettings({ name, npcsCanBeHurt }: SettingsRequest): Promise<void> {
    return this.change("changeSettings", (roster) => ({
      ...roster,
      name: name ?? roster.name,
      npcsCanBeHurt: npcsCanBeHurt ?? roster.npcsCanBeHurt,
    }));
  }

  renewInvite(): Promise<void> {
    return this.change("renewInvite", (roster) => ({ ...roster, invite: newToken() }));
  }

  removeMember(memberId: string): Promise<void> {
    return this.change("leave", (roster) => {
      const isLeaving = memberOf(roster, this.player)?.id === memberId;
      if (!isLeaving) authorize(roster, this.player, "removeMember");
      if (memberId === roster.ownerId) {
        throw new Refusal("forbidden", "The owner cannot leave. Hand the game over, or delete it.");
      }
      const removed = requireMember(roster, memberId);
      return {
        ...roster,
        members: roster.members.filter((member) => member !== removed),
        heirId: roster.heirId === memberId ? undefined : roster.heirId,
        // Whoever is sent away still holds the old link.
        invite: isLeaving ? roster.invite : newToken(),
      };
    });
  }

  /** Only an offer: the game would take one of the member's slots, so they must agree. */
  handOver(memberId: string): Promise<void> {
    return this.change("handOver", (roster) => {
      const heir = requireMember(roster, memberId);
      if (heir.player === null) {
        throw new Refusal("bad_request", `Nobody has claimed ${heir.name} yet.`);
      }
      return { ...roster, heirId: heir.id === roster.ownerId ? undefined : heir.id };
    });
  }

  /** The game moves to a free slot of this player. The old owner stays a member. */
  async takeOver(): Promise<void> {
    const { players } = this.access;
    const { roster, member } = await this.visit("answerOffer");
    if (member.id === roster.ownerId || isDone(roster, this.receipt)) return;
    const take = (current: Roster) => {
      if (current.heirId !== member.id) {
        throw new Refusal("forbidden", "The owner has not offered you this game.");
      }
      // The old owner has seen the invite, and could bring in anyone with it.
      return { ...current, ownerId: member.id, heirId: undefined, invite: newToken() };
    };
    take(roster);
    await players.admit(this.player, this.id, { slot: {} }, () => this.change("answerOffer", take));
    const former = requireMember(roster, roster.ownerId).player;
    if (former !== null) await players.vacateSlot(former, this.id);
  }

  cancelOffer(): Promise<void> {
    return this.change("answerOffer", (roster) => {
      const isHeir = memberOf(roster, this.player)?.id === roster.heirId;
      if (!isHeir) authorize(roster, this.player, "handOver");
      return { ...roster, heirId: undefined };
    });
  }

  /** Like `visit`, for work on so many whole records of the save. Resolves when it may begin. */
  async visitForWork(right: Right, records: number): Promise<Visit> {
    const visit = requireSound(await this.visit(right));
    const bytes = records * bytesOf(visit.info.newest?.summary);
    const { shares } = this.access.games;
    const address = shares.ofAddress(this.address);
    if (!spend(bytes, shares.ofGame(this.id).loads, address.bytes)) throw tooMuchWork();
    await address.turnFor(bytes);
    return visit;
  }

  /** With no roster to say whose game it is, the player's own list does. */
  private async findRosterless(): Promise<HeldGame | undefined> {
    if (await this.access.games.rosterOf(this.id)) return undefined;
    return this.access.players.heldGame(this.player, this.id);
  }

  /** The engine stores the last request's id with its change. Earlier ones have their receipts. */
  private async replace(right: Right, apply: (options: RestoreOptions) => Promise<unknown>) {
    if (await this.isDone()) return;
    const { member } = await this.visitForWork(right, UNDO_AND_RECORD);
    await apply({ by: member.id, request: this.receipt?.id });
    await this.leaveReceipt();
  }

  private async isDone(): Promise<boolean> {
    return (
      this.receipt !== undefined && isDone(await this.access.games.rosterOf(this.id), this.receipt)
    );
  }

  /**
   * For a change that a retry does not repeat anyway, unless another has come in between.
   * The change is made, so a full disk or a damaged roster must not turn it into a failure.
   */
  private async leaveReceipt(): Promise<void> {
    if (!this.receipt) return;
    const { games } = this.access;
    await games
      .changeRoster(this.id, (roster) => roster, this.receipt)
      .catch((error) => {
        games.saves.logger.warn({ err: error, saveId: this.id }, "could not keep a receipt");
      });
  }

  /** The right is checked again inside the write, in case the game has just changed hands. */
  private async change(right: Right, change: (roster: Roster) => Roster): Promise<void> {
    // Whoever has left or handed the game over no longer has the right that they used.
    if (!(await this.isDone())) await this.visit(right);
    const checked = (roster: Roster) => {
      authorize(roster, this.player, right);
      return change(roster);
    };
    await this.access.games.changeRoster(this.id, checked, this.receipt);
  }
}

/** A twin of the request got there first. */
function unlessOvertaken(error: unknown): void {
  if (!isSaveError(error, "not-found")) throw error;
}

function requireMember(roster: Roster, memberId: string): Member {
  const member = roster.members.find(({ id }) => id === memberId);
  if (!member) throw new Refusal("not_found", "There is no such member in this party.");
  return member;
}
