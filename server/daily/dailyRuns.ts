import type { BeginRunRequest, DailyBoard, RunStanding } from "../../shared/protocol/daily.ts";
import type { Access } from "../access/access.ts";
import type { StoredGame } from "../access/catalog.ts";
import { createGame } from "../access/createGame.ts";
import type { HeldGame } from "../access/players.ts";
import type { Receipt } from "../access/receipts.ts";
import { Refusal } from "../access/refusal.ts";
import { authorize } from "../access/rights.ts";
import { type DailyRun, publicMembersOf, type Roster } from "../access/roster.ts";
import { isOver, resultOf } from "../game/daily/run.ts";
import { dailyDocument } from "../game/daily/start.ts";
import { ascentSave } from "../game/save.ts";
import { confirm } from "./confirm.ts";
import { Rankings } from "./rankings.ts";
import { RULES_VERSION } from "./rulesVersion.ts";

const hasEnded = ({ info }: StoredGame) => info.newest?.summary?.isRunOver === true;

/** Runs of the daily Labyrinth, from their beginning to their place in the ranking. */
export class DailyRuns {
  readonly rankings: Rankings;
  private readonly settling = new Map<string, Promise<void>>();

  constructor(private readonly access: Access) {
    this.rankings = new Rankings(access.games.saves);
  }

  async begin(player: string, request: BeginRunRequest, receipt?: Receipt): Promise<string> {
    const day = this.rankings.today;
    const seed = await this.rankings.seedOf(day);
    await this.deleteSettled(player);
    const { id } = await createGame(this.access, {
      document: dailyDocument(seed),
      members: [{ name: request.playerName, player }],
      name: `Labyrinth of ${day}`,
      npcsCanBeHurt: false,
      daily: { day, rules: RULES_VERSION, showsNames: request.showsNames },
      activate: false,
      receipt,
    });
    return id;
  }

  async board(player: string, day = this.rankings.today): Promise<DailyBoard> {
    const unfinished: DailyBoard["unfinished"] = [];
    for (const game of await this.runsOf(player)) {
      const { id, roster } = game;
      if (!roster?.daily || roster.daily.verdict) continue;
      const party = publicMembersOf(roster).map(({ name }) => name);
      // A crash can come between a run's end and its ranking.
      if (hasEnded(game)) this.settleSoon(id);
      else unfinished.push({ id, day: roster.daily.day, party });
    }
    const { today } = this.rankings;
    return { day, today, ranked: await this.rankings.ranked(day), unfinished };
  }

  async standing(id: string, player: string): Promise<RunStanding> {
    const visit = await this.access.games.visit(id, player, "view");
    const { day, showsNames, verdict } = dailyOf(visit.roster);
    if (!verdict && hasEnded(visit)) this.settleSoon(id);
    const entry = (await this.rankings.ranked(day)).find((each) => each.id === id);
    const unranked = verdict === "settled" ? "unplaced" : (verdict ?? "running");
    return { day, showsNames, status: entry ? "ranked" : unranked, entry };
  }

  /** Any member may hide the party's names. Only its owner may show them. */
  async showNames(id: string, player: string, showsNames: boolean): Promise<void> {
    const { games } = this.access;
    const right = showsNames ? "showNames" : "view";
    const { day } = dailyOf((await games.visit(id, player, right)).roster);
    await games.changeRoster(id, (roster) => {
      authorize(roster, player, right);
      return { ...roster, daily: { ...dailyOf(roster), showsNames } };
    });
    await this.rankings.showNames(day, id, showsNames);
  }

  /** Ranks a run that is over. Asking again, here or on another node, does no harm. */
  readonly settleSoon = (id: string): void => {
    if (this.settling.has(id)) return;
    const { logger } = this.access.games.saves;
    const settled = this.settle(id)
      .catch((err) => logger.warn({ err, saveId: id }, "a daily run could not be ranked yet"))
      .finally(() => this.settling.delete(id));
    this.settling.set(id, settled);
  };

  private async settle(id: string): Promise<void> {
    const { games } = this.access;
    const roster = await games.rosterOf(id);
    if (!roster?.daily || roster.daily.verdict) return;
    const { run, runLog } = ascentSave.restore((await games.saves.read(id)).document).world;
    if (!run || !isOver(run)) return;
    const { day, rules } = roster.daily;
    const conclude = (verdict: DailyRun["verdict"]) =>
      games.changeRoster(id, (now) => ({ ...now, daily: { ...dailyOf(now), verdict } }));
    const result = resultOf(run);
    if (run.startStep === null || !(await this.rankings.wouldPlace(day, result))) {
      return conclude("settled");
    }

    // A run that went on through an update cannot be played again. Its party keeps what it earned.
    const seed = await this.rankings.seedOf(day);
    const verdict = rules === RULES_VERSION && (await confirm({ seed, log: runLog.text, run }));
    if (verdict && "problem" in verdict) {
      games.saves.logger.error({ saveId: id }, `a daily run's replay ${verdict.problem}`);
      return conclude("unconfirmed");
    }
    const heroes = publicMembersOf(roster)
      .filter((member) => run.memberIds.includes(member.id))
      .map(({ owner, ...hero }) => hero);
    const entry = { ...result, id, heroes, rules, showsNames: false };
    await this.rankings.add(day, entry, verdict ? verdict.replay : undefined);
    // Read last, because the party may have changed its mind in the meantime.
    const showsNames = (await games.rosterOf(id))?.daily?.showsNames ?? false;
    await this.rankings.showNames(day, id, showsNames);
    await conclude("settled");
  }

  private async runsOf(player: string): Promise<HeldGame[]> {
    return (await this.access.players.holdingsOf(player)).runs;
  }

  /** The ranking holds all that is worth keeping of them. */
  private async deleteSettled(player: string): Promise<void> {
    const { games } = this.access;
    for (const { id, roster } of await this.runsOf(player)) {
      if (!roster?.daily?.verdict || (await games.saves.store.holderOf(id)) !== undefined) continue;
      await games.rooms.delete(id).catch((err) => {
        games.saves.logger.warn({ err, saveId: id }, "a finished daily run was kept");
      });
    }
  }
}

function dailyOf({ daily }: Roster): DailyRun {
  if (daily) return daily;
  throw new Refusal("bad_request", "This game is not a run of the daily Labyrinth.");
}
