import { FIRST_LEVEL, levelNameOf } from "../../shared/content/levels/index.ts";
import {
  CHECKPOINT_KINDS,
  type CheckpointListing,
  type GameDetails,
  type GameListing,
  type ServerInfo,
} from "../../shared/protocol/http.ts";
import type { RecordHeader } from "../durable/index.ts";
import type { Summary } from "../game/save.ts";
import { ROSTER_LOST, type StoredGame, type Visit } from "./catalog.ts";
import { inviteOf } from "./links.ts";
import { Refusal } from "./refusal.ts";
import { publicMembersOf, type Roster, waitingIdsOf } from "./roster.ts";

/** Why the game cannot be opened, if it cannot. */
export function problemOf({ info, roster }: StoredGame): string | undefined {
  if (info.isNewerFormat) return "It was saved by a newer version of Ascent. Update the server.";
  if (!info.newest) {
    return "None of its saves can be read. They are kept as they are, and the server's host may have a backup.";
  }
  return roster ? undefined : ROSTER_LOST;
}

/** For what needs the save itself to be readable. */
export function requireSound(visit: Visit): Visit {
  const problem = problemOf(visit);
  if (!problem) return visit;
  throw new Refusal("damaged", `"${visit.roster.name}" cannot be opened. ${problem}`);
}

/** A member who has not played yet has no character. */
const progressOf = (summary: Summary | null | undefined, memberId = "") =>
  summary?.characters[memberId] ?? { level: FIRST_LEVEL, score: 0 };

/** Level and score are those of `memberId`. */
export function listingOf(game: StoredGame, memberId: string | undefined): GameListing {
  const { info, roster } = game;
  const problem = problemOf(game);
  const summary = info.isNewerFormat ? undefined : info.newest?.summary;
  const { level, score } = progressOf(summary, memberId);
  return {
    id: info.id,
    name: roster?.name ?? `Game ${info.id.slice(0, 6)}`,
    status: problem ? "damaged" : info.status,
    problem,
    owned: memberId === roster?.ownerId,
    offered: memberId !== undefined && memberId === roster?.heirId,
    level,
    levelName: levelNameOf(level),
    score,
    difficulty: summary?.difficulty ?? "NORMAL",
    party: roster ? publicMembersOf(roster).map(({ name }) => name) : [],
    playSeconds: summary?.playSeconds ?? 0,
    savedAt: info.newest?.savedAt ?? 0,
    completed: summary?.completed ?? false,
  };
}

export function detailsOf(visit: Visit, linkBase: LinkBase): GameDetails {
  const { info, roster, member } = visit;
  const listing = listingOf(visit, member.id);
  return {
    ...listing,
    memberId: member.id,
    members: publicMembersOf(roster),
    heirId: roster.heirId ?? null,
    waitingIds: waitingIdsOf(roster),
    isDailyRun: roster.daily && true,
    npcsCanBeHurt: roster.npcsCanBeHurt,
    invite: listing.owned
      ? { url: inviteOf(linkBase.origin, info.id, roster), localOnly: linkBase.localOnly }
      : null,
  };
}

/** The origin that links start with, and whether only the server's own computer can open it. */
export type LinkBase = ServerInfo["linkBase"];

export function checkpointOf(
  { sequence, kind, place, by, savedAt, summary }: RecordHeader<Summary>,
  roster: Roster | undefined,
): Pick<CheckpointListing, "id" | "kind" | "place" | "by" | "savedAt"> {
  return {
    id: String(sequence),
    kind: CHECKPOINT_KINDS.find((known) => known === kind) ?? "recovered",
    place: place ?? levelNameOf(progressOf(summary, by ?? roster?.ownerId).level),
    by: (roster && publicMembersOf(roster).find(({ id }) => id === by)?.name) ?? null,
    savedAt,
  };
}
