import { type Client, ClientState } from "@colyseus/core";
import { type Schema, StateView } from "@colyseus/schema";
import { type Notice, ServerMessage } from "../../shared/protocol/messages.ts";
import type { GameState, MemberState } from "../../shared/protocol/state/game.ts";
import { Seat } from "./seat.ts";
import type { GameSocket } from "./transport.ts";

/** A connected client: its seat, and the parts of the state that it is sent. */
export class Player {
  readonly seat: Seat;
  readonly socket: GameSocket;
  readonly view = new StateView();
  wantsPause = false;
  /** Whether it has had its first full state, before which it can read no patch. */
  hasState = false;

  private viewedArrangement = -1;
  private viewedSheet: Schema | undefined;
  private viewedStage: Schema | undefined;

  constructor(
    readonly client: Client,
    readonly memberId: string,
    readonly member: MemberState,
    step: number,
  ) {
    this.seat = new Seat(step);
    this.socket = client.ref as unknown as GameSocket;
    client.view = this.view;
  }

  notify(notice: Notice): void {
    this.client.send(ServerMessage.notice, notice);
  }

  /** Call between the mirror and the patch. `arrangement` is the mirror's. */
  updateView(state: GameState, arrangement: number): void {
    if (arrangement === this.viewedArrangement) return;
    if (!this.hasState) {
      // What entered the view before the full state would reach the client twice.
      if (this.client.state !== ClientState.JOINED) return;
      this.hasState = true;
      this.view.add(this.seat.sync);
    }
    this.viewedArrangement = arrangement;
    this.viewedSheet = this.swap(this.viewedSheet, state.sheets.get(this.memberId));
    this.viewedStage = this.swap(this.viewedStage, state.stages.get(this.member.level));
  }

  private swap(viewed: Schema | undefined, wanted: Schema | undefined): Schema | undefined {
    if (viewed === wanted) return viewed;
    if (viewed) this.view.remove(viewed);
    if (wanted) this.view.add(wanted);
    return wanted;
  }
}
