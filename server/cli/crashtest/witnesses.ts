import { isDeepStrictEqual } from "node:util";
import type { BotParty } from "../../../client/bot/index.ts";
import { GameSession } from "../../../client/net/session.ts";
import type { Progress, Testimony } from "./judge.ts";

const WARNINGS: unknown[] = ["behind", "failed"];

/** The bots of one game, who note all the progress they see and every save they are promised. */
export abstract class Witnesses {
  readonly sessions: GameSession[];
  /** False from a kill until they have testified, so that nothing redone can hide a loss. */
  protected isPlaying = false;
  private sightings: Testimony["sightings"] = [];
  private acknowledged: Testimony["acknowledged"] = [];
  private keepsakesAtStart = 0;
  private resumedAtMs = 0;

  constructor(private readonly party: BotParty) {
    this.sessions = party.players.map((api) => new GameSession(api, party.gameId));
    for (const session of this.sessions) {
      session.on("tick", () => this.isPlaying && this.look());
      session.on("status", (status) => {
        if (status === "playing") this.resumedAtMs = Date.now();
      });
    }
  }

  /** Called before each step of one of the sessions. */
  abstract buttonsFor(session: GameSession): () => number;
  protected abstract progress(): Progress;
  protected abstract keepsakes(): number;

  play(): void {
    this.sightings = [];
    this.acknowledged = [];
    this.keepsakesAtStart = this.keepsakes();
    this.isPlaying = true;
    this.look();
  }

  freeze(): void {
    this.isPlaying = false;
  }

  /** Call once all have rejoined. */
  async testify(listeningAtMs: number): Promise<Testimony> {
    const { sightings, acknowledged, keepsakesAtStart, party } = this;
    const seen = { progress: this.progress(), keepsakes: this.keepsakes() };
    const history = await party.owner.history(party.gameId);
    const manualSaves = history.filter(({ kind }) => kind === "manual");
    const cameBack = { ...seen, manualSaves, resumeMs: this.resumedAtMs - listeningAtMs };
    return { sightings, acknowledged, keepsakes: keepsakesAtStart, cameBack };
  }

  protected async save(session: GameSession): Promise<void> {
    const { acknowledged } = this;
    const askedAtMs = Date.now();
    const progress = this.progress();
    if ((await session.save()).ok) acknowledged.push({ askedAtMs, progress });
  }

  private look(): void {
    const progress = this.progress();
    const last = this.sightings.at(-1);
    // "Saving" is shown while a player joins, and frames are still held then.
    const isSaved = this.sessions.every(({ state }) => !WARNINGS.includes(state?.saveMark));
    if (!last || !isDeepStrictEqual(progress, last.progress)) {
      this.sightings.push({ progress, isSaved });
    } else last.isSaved ||= isSaved;
  }
}
