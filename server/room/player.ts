import { type Client, ClientState } from "@colyseus/core";
import { type Schema, StateView } from "@colyseus/schema";
import { type Notice, ServerMessage } from "../../shared/protocol/messages.ts";
import type { MoveList } from "../../shared/protocol/moves.ts";
import { PlayerShare } from "../load/playerShare.ts";
import type { AddressShare, GameShare } from "../load/shares.ts";
import { BodySync } from "./bodySync.ts";
import type { Channel } from "./channel.ts";
import type { Mirror } from "./mirror/index.ts";
import type { PlayerMirror } from "./mirror/player.ts";
import type { StageMirror } from "./mirror/stage.ts";
import type { SeatAuth } from "./party.ts";
import type { GameSocket } from "./transport.ts";

/** A connected client, and the parts of the state that it is sent. */
export class Player {
  readonly memberId: string;
  readonly channel: Channel;
  readonly share: PlayerShare;
  /** Whether it has had its first full state, before which it can read no tick. */
  hasState = false;
  /** The moves on its stage; undefined in the tick that brings it a new one. */
  private moves: MoveList | undefined;
  private viewedArrangement = -1;
  private readonly bodySync = new BodySync();
  private own: PlayerMirror | undefined;
  readonly view = new StateView();
  private viewedSheet: Schema | undefined;
  private viewedStage: StageMirror | undefined;

  constructor(
    readonly client: Client,
    readonly auth: SeatAuth,
    address: AddressShare,
    game: GameShare,
  ) {
    const socket = client.ref as unknown as GameSocket;
    this.memberId = auth.memberId;
    this.channel = socket.channel;
    this.share = new PlayerShare(address, game, auth.gameBytes, (why) => socket.refuse(why));
    client.view = this.view;
  }

  notify(notice: Notice): void {
    this.client.send(ServerMessage.notice, notice);
  }

  /** Call between the mirror's update and the patch. Returns whether the view may have changed. */
  updateView(mirror: Mirror): boolean {
    if (mirror.arrangement === this.viewedArrangement) {
      this.moves ??= this.viewedStage?.moves;
      return false;
    }
    // What entered the view before the full state would reach the client twice.
    this.hasState ||= this.client.state === ClientState.JOINED;
    if (!this.hasState) return false;
    this.viewedArrangement = mirror.arrangement;
    this.own = mirror.playerOf(this.memberId);
    const { sheet, stage } = this.own ?? {};
    this.swap(this.viewedSheet, sheet?.state);
    this.swap(this.viewedStage?.state, stage?.state);
    this.moves = stage === this.viewedStage ? stage?.moves : undefined;
    this.viewedSheet = sheet?.state;
    this.viewedStage = stage;
    return true;
  }

  sendTick(step: number, patch?: Uint8Array): void {
    if (!this.hasState) return;
    const sync = this.own && this.bodySync.take(this.own.character, step);
    this.channel.sendTick(sync, this.moves, patch);
  }

  private swap(viewed: Schema | undefined, wanted: Schema | undefined): void {
    if (viewed === wanted) return;
    if (viewed) this.view.remove(viewed);
    if (wanted) this.view.add(wanted);
  }
}
