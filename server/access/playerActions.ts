import type { CheckpointListing, SettingsRequest } from "../../shared/protocol/http.ts";
import { LIMITS } from "../../shared/protocol/limits.ts";
import { type CheckpointChoice, isSaveError } from "../durable/index.ts";
import { restartDocument } from "../game/save.ts";
import type { SeatAuth } from "../room/party.ts";
import type { Access } from "./access.ts";
import type { Visit } from "./catalog.ts";
import { checkpointOf, problemOf } from "./listings.ts";
import { Refusal } from "./refusal.ts";
import { authorize, type Right } from "./rights.ts";
import { type Member, memberOf, type Roster } from "./roster.ts";
import { newToken } from "./secrets.ts";

/** A checkpoint's id as a history lists it, or "latest". */
export function checkpointChoiceOf(text: string): CheckpointChoice {
  if (text === "latest") return text;
  if (/^\d{1,15}$/.test(text)) return Number(text);
  throw new Refusal("not_found", "There is no such checkpoint.");
}

/** What one player asks of one game. Every method checks their right first. */
export class PlayerActions {
  constructor(
    private readonly access: Access,
    private readonly id: string,
    private readonly player: string,
  ) {}

  visit(right: Right): Promise<Visit> {
    return this.access.games.visit(this.id, this.player, right);
  }

  async seat() {
    const { games, players } = this.access;
    const { member } = await this.visitSound("play");
    // A room on another node may have missed the news that this member joined.
    await games.rooms.call(this.id, "refreshParty");
    if ((await games.rooms.call(this.id, "hasSeatFor", member.id)) === false) {
      throw new Refusal(
        "party_full",
        `The party is full: ${LIMITS.playersOnline} can play at once.`,
      );
    }
    const auth: SeatAuth = { memberId: member.id };
    const [reservation] = await Promise.all([
      games.rooms.reserveSeat(this.id, auth),
      // A full disk must not keep anyone from playing, and Continue can live with an old answer.
      players.remember(this.player, this.id, { activate: true }).catch((error) => {
        games.saves.logger.warn({ err: error, saveId: this.id }, "could not note the active game");
      }),
    ]);
    return reservation;
  }

  async history(): Promise<CheckpointListing[]> {
    const { roster } = await this.visitSound("view");
    const headers = await this.access.games.saves.history(this.id);
    return headers.map((header) => checkpointOf(header, roster));
  }

  async restore(checkpoint: string): Promise<void> {
    const { member } = await this.visitSound("restore");
    await this.access.games.rooms.restore(this.id, checkpointChoiceOf(checkpoint), {
      by: member.id,
    });
  }

  async restart(): Promise<void> {
    const { saves, rooms } = this.access.games;
    const { member } = await this.visitSound("restart");
    const { document } = await saves.read(this.id);
    await rooms.replace(this.id, restartDocument(document, newToken()), { by: member.id });
  }

  async delete(): Promise<void> {
    await this.visit("delete");
    await this.access.games.rooms.delete(this.id);
  }

  async undelete(): Promise<void> {
    const { games, players } = this.access;
    const { info } = await this.visit("undelete");
    if (info.deletedAt === undefined) return;
    await players.admit(this.player, this.id, { slot: {} }, () =>
      games.saves.undelete(this.id).catch((error) => {
        // A second click got there first.
        if (!isSaveError(error, "not-found")) throw error;
      }),
    );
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
        // Whoever is sent away still holds the old link.
        invite: isLeaving ? roster.invite : newToken(),
      };
    });
  }

  /** The game moves to a free slot of the new owner. The old owner stays a member. */
  async handOver(memberId: string): Promise<void> {
    const heir = requireMember((await this.visit("handOver")).roster, memberId);
    if (heir.player === this.player) return;
    if (heir.player === null) {
      throw new Refusal("bad_request", `Nobody has claimed ${heir.name} yet.`);
    }
    const write = () =>
      this.change("handOver", (roster) => ({
        ...roster,
        ownerId: requireMember(roster, memberId).id,
      }));
    await this.access.players.admit(heir.player, this.id, { slot: {} }, write).catch((error) => {
      if (!(error instanceof Refusal) || error.code !== "no_free_slot") throw error;
      throw new Refusal("no_free_slot", `${heir.name} has no free slot for this game.`);
    });
  }

  /** Like `visit`, for what needs the save itself to be readable. */
  async visitSound(right: Right): Promise<Visit> {
    const visit = await this.visit(right);
    const problem = problemOf(visit);
    if (!problem) return visit;
    throw new Refusal("damaged", `"${visit.roster.name}" cannot be opened. ${problem}`);
  }

  /** The right is checked again inside the write, in case the game has just changed hands. */
  private async change(right: Right, change: (roster: Roster) => Roster): Promise<void> {
    await this.visit(right);
    await this.access.games.changeRoster(this.id, (roster) => {
      authorize(roster, this.player, right);
      return change(roster);
    });
  }
}

function requireMember(roster: Roster, memberId: string): Member {
  const member = roster.members.find(({ id }) => id === memberId);
  if (!member) throw new Refusal("not_found", "There is no such member in this party.");
  return member;
}
