import { type Client, ClientState } from "@colyseus/core";
import { type Schema, StateView } from "@colyseus/schema";
import { LIMITS } from "../../shared/protocol/limits.ts";
import type { GameState, MemberState } from "../../shared/protocol/state/game.ts";
import { Seat } from "./seat.ts";
import { socketOf } from "./transport.ts";

/** A connected client: its seat, and the parts of the state that it is sent. */
export class Player {
  readonly seat: Seat;
  private readonly view = new StateView();
  private viewedSync: Schema | undefined;
  private viewedSheet: Schema | undefined;
  private viewedStage: Schema | undefined;

  constructor(
    readonly client: Client,
    readonly memberId: string,
    readonly member: MemberState,
    step: number,
  ) {
    this.seat = new Seat(step);
    client.view = this.view;
  }

  /** Call after the state is brought up to date and before the patch. */
  updateView(state: GameState): void {
    // What enters a view before the client has its first full state would reach it twice.
    if (this.client.state !== ClientState.JOINED) return;
    this.viewedSync = this.swap(this.viewedSync, this.seat.sync);
    this.viewedSheet = this.swap(this.viewedSheet, state.sheets.get(this.memberId));
    this.viewedStage = this.swap(this.viewedStage, state.stages.get(this.member.level));
  }

  /** Nothing else bounds what is queued for a client that has stopped reading. */
  dropIfStalled(): void {
    const socket = socketOf(this.client);
    if (socket.bufferedAmount > LIMITS.queuedBytes) socket.terminate();
  }

  dispose(): void {
    this.view.dispose();
  }

  private swap(viewed: Schema | undefined, wanted: Schema | undefined): Schema | undefined {
    if (viewed === wanted) return viewed;
    if (viewed) this.view.remove(viewed);
    if (wanted) this.view.add(wanted);
    return wanted;
  }
}
