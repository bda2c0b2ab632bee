import { ServerError } from "@colyseus/sdk";
import { createNanoEvents } from "nanoevents";
import type { Level } from "../../shared/content/levels/level.ts";
import type { Body } from "../../shared/movement/body.ts";
import type { Point } from "../../shared/movement/units.ts";
import type { Action, Outcome } from "../../shared/protocol/actions.ts";
import type { ErrorCode } from "../../shared/protocol/http.ts";
import {
  ClientMessage,
  FinalClose,
  type Notice,
  type Welcome,
} from "../../shared/protocol/messages.ts";
import type { GameState, MemberState } from "../../shared/protocol/state/game.ts";
import type { SheetState } from "../../shared/protocol/state/sheet.ts";
import type { StageState } from "../../shared/protocol/state/stage.ts";
import type { Sync } from "../../shared/protocol/tick.ts";
import { type Api, ApiError } from "./api.ts";
import { Connection, NO_ANSWER } from "./connection.ts";
import type { Moving, Placement } from "./interpolation.ts";
import { PlayerView } from "./playerView.ts";
import type { ButtonSource } from "./prediction.ts";
import { MAX_RETRY_MS, retryDelayMs } from "./retry.ts";
import { createSecret } from "./secret.ts";

/** With 40 random bits, no two sessions of one member share an id. */
const ID_LENGTH = 8;
const NOT_CONNECTED: Outcome = { ok: false, reason: "Not connected." };
const SEAT_RETRY_MS = 1500;

export type SessionStatus = "connecting" | "waiting" | "playing" | "reconnecting" | "ended";

export interface Ending {
  reason: "left" | "otherTab" | "removed" | "deleted" | ErrorCode;
  /** In plain words, for the player. */
  message: string;
}

const FINAL_CLOSES: Record<number, Ending> = {
  [FinalClose.otherTab]: {
    reason: "otherTab",
    message: "Your hero is being played in another tab or on another device.",
  },
  [FinalClose.removed]: { reason: "removed", message: "You are no longer in this party." },
  [FinalClose.deleted]: { reason: "deleted", message: "The owner deleted this game." },
  [FinalClose.partyFull]: { reason: "party_full", message: "The party is full." },
};

interface SessionEvents {
  status(status: SessionStatus): void;
  obstacle(): void;
  tick(): void;
  notice(notice: Notice): void;
}

/**
 * A player's place in one game. It joins, and rejoins by itself until it is told to stop. While it
 * is reconnecting, the getters keep the last picture; after a rejoin they return new objects.
 */
export class GameSession {
  status: SessionStatus = "connecting";
  ending: Ending | undefined;
  /** Why the server turned the last attempt to join down, while the session keeps trying. */
  obstacle: ApiError | undefined;
  rejoins = 0;
  /** While `waiting` for room on a full server: the place in line, from 1. */
  position = 0;

  private readonly events = createNanoEvents<SessionEvents>();
  private connection: Connection | undefined;
  private view: PlayerView | undefined;
  private retryTimer: ReturnType<typeof setTimeout> | undefined;
  private failures = 0;
  private readonly id = `s${createSecret().slice(0, ID_LENGTH)}`;
  /** By the wall clock, which runs on while a device sleeps. */
  private readonly chosenAtMs = Date.now();
  private requestsMade = 0;

  constructor(
    readonly api: Api,
    readonly gameId: string,
    /** A patient session waits for a seat in a full party, and for the answer to every action. */
    private readonly options: { patient?: boolean } = {},
  ) {
    void this.join();
  }

  get state(): GameState | undefined {
    return this.view?.state;
  }
  get memberId(): string {
    return this.view?.welcome.memberId ?? "";
  }
  get debug(): boolean {
    return this.view?.welcome.debug ?? false;
  }
  get member(): MemberState | undefined {
    return this.view?.member;
  }
  get sheet(): SheetState | undefined {
    return this.state?.sheets.get(this.memberId);
  }
  get stage(): StageState | undefined {
    return this.view?.stage;
  }
  /** The same object for as long as the player stays in the level. */
  get level(): Level | undefined {
    return this.view?.level;
  }
  /** Predicted. */
  get body(): Body | undefined {
    return this.view?.prediction.body;
  }
  /** The room step that `body` has made. */
  get step(): number {
    return this.view?.prediction.step ?? 0;
  }
  /** The server's last word on `body`. */
  get sync(): Sync | undefined {
    return this.view?.sync;
  }
  get corrections(): number {
    return this.view?.prediction.corrections ?? 0;
  }
  /** The SDK's room, for tools that measure the socket. */
  get room(): Connection["room"] | undefined {
    return this.connection?.room;
  }

  /** Returns the function that unsubscribes. */
  on<Event extends keyof SessionEvents>(event: Event, listener: SessionEvents[Event]): () => void {
    return this.events.on(event, listener);
  }

  /** Call once a frame with `performance.now()`. Without calls the server holds the hero safe. */
  advance(nowMs: number, buttons: ButtonSource): void {
    if (this.status === "playing") this.view?.advance(nowMs, buttons);
  }

  /** Where to draw the player's own hero. */
  heroPlace(): Point {
    return this.view?.prediction.place() ?? { x: 0, y: 0 };
  }

  /** Where to draw another hero, an enemy, an NPC or a shot. */
  placeOf(entity: Moving): Placement {
    return this.view?.placeOf(entity) ?? { x: 0, y: 0, pose: 0 };
  }

  act(action: Action): Promise<Outcome> {
    return this.requestOnce((once) => this.request(ClientMessage.act, { ...action, once }));
  }

  /** Succeeds only once the checkpoint is on the server's disk. */
  async save(): Promise<Outcome> {
    if (!this.options.patient) return this.request(ClientMessage.save);
    // The history is the receipt: after a lost answer, a new entry there means that it was written.
    const before = await this.lastOwnSave();
    let isRetry = false;
    return this.requestOnce(async () => {
      const isWritten = isRetry && (await this.lastOwnSave()) > before;
      isRetry = true;
      return isWritten ? { ok: true } : this.request(ClientMessage.save);
    });
  }

  /** Says whether this player has a menu open. The game stops only if they are alone. */
  pause(paused: boolean): Promise<Outcome> {
    return this.request(ClientMessage.pause, paused);
  }

  async leave(): Promise<void> {
    const { connection } = this;
    this.end({ reason: "left", message: "You left the game." });
    await connection?.leave();
  }

  private async request(type: string, payload?: unknown): Promise<Outcome> {
    return this.connection?.request(type, payload) ?? NOT_CONNECTED;
  }

  /** The id of the player's newest manual save, or 0. NaN, which compares as false, if unknown. */
  private lastOwnSave(): Promise<number> {
    return this.api.history(this.gameId).then(
      (history) => Number(history.find(({ kind, own }) => kind === "manual" && own)?.id ?? 0),
      () => Number.NaN,
    );
  }

  /** Sends under one id, and again after each rejoin while no answer has come. */
  private async requestOnce(send: (once: string) => Promise<Outcome>): Promise<Outcome> {
    const once = `${this.id}${(this.requestsMade++).toString(36)}`;
    let outcome = await send(once);
    while (outcome === NO_ANSWER && this.options.patient && (await this.backInPlay())) {
      outcome = await send(once);
      if (outcome === NOT_CONNECTED) outcome = NO_ANSWER;
    }
    return outcome;
  }

  /** Resolves at the next tick that the server sends, or with false once there will be none. */
  private backInPlay(): Promise<boolean> {
    return new Promise((resolve) => {
      if (this.ending) return resolve(false);
      const settle = (isBack: boolean) => {
        for (const stop of stops) stop();
        resolve(isBack);
      };
      const stops = [
        this.on("tick", () => settle(true)),
        this.on("status", (status) => status === "ended" && settle(false)),
      ];
    });
  }

  private async join(): Promise<void> {
    try {
      const seat = await this.api.seat(this.gameId, {
        isRejoin: this.view !== undefined,
        tab: { id: this.id, chosenAgoMs: Math.max(0, Date.now() - this.chosenAtMs) },
      });
      // Taking the seat would send away whichever tab has the character by now.
      if (this.ending) return;
      const connection = await Connection.open(this.api.baseUrl, seat, {
        tick: (state, welcome, sync) => this.onTick(state, welcome, sync),
        notice: (notice) => this.events.emit("notice", notice),
        closed: (code) => this.onClosed(code),
      });
      if (this.ending) await connection.leave();
      else this.connection = connection;
    } catch (error) {
      const gaveWay = error instanceof ServerError && error.code === FinalClose.otherTab;
      if (gaveWay) this.onClosed(FinalClose.otherTab);
      else if (!(error instanceof ApiError)) this.retry();
      else if (error.isPassing || this.waitsOut(error.code)) this.retry(error);
      else if (error.code === "busy") this.waitInLine(error.line);
      else this.end({ reason: error.code as ErrorCode, message: error.message });
    }
  }

  private onTick(state: GameState, welcome: Welcome, sync: Sync | undefined): void {
    const { connection } = this;
    if (!connection) return;
    const nowMs = performance.now();
    if (this.view?.state !== state) {
      if (!sync) return;
      if (this.view) this.rejoins++;
      this.view = new PlayerView(state, welcome, (bytes) => connection.sendInput(bytes), nowMs);
      this.failures = 0;
      this.obstacle = undefined;
    }
    this.view.update(sync, nowMs);
    this.setStatus("playing");
    this.events.emit("tick");
  }

  private onClosed(code: number | undefined): void {
    this.connection = undefined;
    const ending = FINAL_CLOSES[code ?? 0];
    if (ending && !this.waitsOut(ending.reason)) this.end(ending);
    else this.retry();
  }

  private waitsOut(reason: string): boolean {
    return reason === "party_full" && this.options.patient === true;
  }

  private retry(obstacle?: ApiError): void {
    if (this.ending) return;
    this.obstacle = obstacle;
    this.setStatus("reconnecting");
    this.events.emit("obstacle");
    const delayMs = obstacle?.code === "party_full" ? SEAT_RETRY_MS : retryDelayMs(this.failures++);
    this.retryTimer = setTimeout(() => this.join(), delayMs);
  }

  private waitInLine({ position = 1, retryAfterMs = MAX_RETRY_MS }: ApiError["line"]): void {
    if (this.ending) return;
    this.position = position;
    this.obstacle = undefined;
    this.status = "waiting";
    // Also when only the position has changed.
    this.events.emit("status", this.status);
    this.retryTimer = setTimeout(() => this.join(), retryAfterMs);
  }

  private end(ending: Ending): void {
    clearTimeout(this.retryTimer);
    this.connection = undefined;
    this.ending ??= ending;
    this.setStatus("ended");
  }

  private setStatus(status: SessionStatus): void {
    if (this.status === status) return;
    this.status = status;
    this.events.emit("status", status);
  }
}
