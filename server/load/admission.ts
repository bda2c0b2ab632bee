import { performance } from "node:perf_hooks";
import { LIMITS } from "../../shared/protocol/limits.ts";
import { type Wait, WaitingLine } from "./waitingLine.ts";

const SAMPLE_MS = 250;
/** The weight of the newest sample in the load. */
const SMOOTHING = 0.4;
/** With fewer players the load is not theirs, and turning one away would not lower it. */
const ALWAYS_ADMITTED_PLAYERS = 100;
/** Of the room that seems left, one sample's newcomers get this much: their load shows later. */
const CAUTION = 0.25;

/** What a node is doing now. */
export interface Usage {
  /** The share of its time that the main thread was at work, from 0 to 1, since the last call. */
  load: number;
  players: number;
  rooms: number;
}

export interface LoadReport extends Usage {
  /** Games whose players are in line. */
  waiting: number;
  isFull: boolean;
  isDraining: boolean;
}

export interface AdmissionLimits {
  /** The load, from 0 to 1, up to which games are opened for newcomers. At 1 load keeps nobody out. */
  maxLoad: number;
  maxRooms: number;
}

export interface Arrival {
  gameId: string;
  player: string;
  /** `returning` was playing a moment ago. A `friend` joins a game in play; a `newcomer` opens one. */
  standing: "returning" | "friend" | "newcomer";
}

/** Decides who gets a seat now and who waits, so that those who are playing never slow down. */
export class Admission {
  private readonly line = new WaitingLine();
  private readonly timer: NodeJS.Timeout;
  private usage: Usage = { load: 0, players: 0, rooms: 0 };
  /** How many games may open between two samples, and how many have. */
  private places = 0;
  private opened = 0;
  private isDraining = false;

  constructor(
    private readonly limits: AdmissionLimits,
    private readonly measure: () => Usage,
  ) {
    this.places = this.placesAt(0);
    this.timer = setInterval(() => this.sample(), SAMPLE_MS).unref();
  }

  /** Undefined if the player may have a seat now. */
  admit({ gameId, player, standing }: Arrival): Wait | undefined {
    const isWelcome = {
      returning: true,
      friend: this.hasRoomForFriend(),
      newcomer: this.isTurnOf(gameId),
    }[standing];
    if (!isWelcome) return this.line.wait(gameId, player, standing === "newcomer");
    if (standing === "newcomer") this.opened++;
    this.line.leave(gameId);
    return undefined;
  }

  /** Answers a newcomer who is in line already, so that nothing has to be read for them. */
  stillWaiting(gameId: string, player: string): Wait | undefined {
    const isBehind = this.line.hasNewcomer(gameId, player) && !this.isTurnOf(gameId);
    return isBehind ? this.line.wait(gameId, player, true) : undefined;
  }

  /** For a player who was admitted, and then found every room taken. */
  sendBack(gameId: string, player: string): Wait {
    return this.line.wait(gameId, player, false);
  }

  report(): LoadReport {
    const { usage, isDraining } = this;
    const isFull = this.placesAt(usage.load) === 0;
    return { ...usage, waiting: this.line.length, isFull, isDraining };
  }

  /** From now on the node reports that it is not ready. */
  drain(): void {
    this.isDraining = true;
  }

  close(): void {
    clearInterval(this.timer);
  }

  private isTurnOf(gameId: string): boolean {
    return this.opened < this.places && this.line.positionOf(gameId) <= this.places;
  }

  /** Friends may use half of the time that newcomers leave free. */
  private hasRoomForFriend(): boolean {
    const { load, players } = this.usage;
    return players < ALWAYS_ADMITTED_PLAYERS || load <= (this.limits.maxLoad + 1) / 2;
  }

  private sample(): void {
    const measured = this.measure();
    const load = this.usage.load + SMOOTHING * (measured.load - this.usage.load);
    this.usage = { ...measured, load };
    // The smoothed load lags behind a crowd that is still arriving.
    this.places = this.placesAt(Math.max(load, measured.load));
    this.opened = 0;
    this.line.moveUp();
  }

  /** Any game may fill up with friends, so each counts as a whole party. */
  private placesAt(load: number): number {
    const { players, rooms } = this.usage;
    const { maxLoad, maxRooms } = this.limits;
    const freeRooms = Math.max(0, maxRooms - rooms);
    if (maxLoad >= 1) return freeRooms;
    const sparePlayers = load > 0 ? (players * (maxLoad - load)) / load : 0;
    const byLoad = Math.ceil((CAUTION * sparePlayers) / LIMITS.playersOnline);
    return Math.min(freeRooms, Math.max(0, byLoad, ALWAYS_ADMITTED_PLAYERS - players));
  }
}

/** Each call gives the main thread's load since the call before. */
export function loadMeter(): () => number {
  let before = performance.eventLoopUtilization();
  return () => {
    const now = performance.eventLoopUtilization();
    const { utilization } = performance.eventLoopUtilization(now, before);
    before = now;
    return utilization || 0;
  };
}
