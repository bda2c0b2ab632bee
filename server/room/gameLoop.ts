import { STEP_MS } from "../../shared/movement/units.ts";
import { decodeInput } from "../../shared/protocol/input.ts";
import { type Notice, STEPS_PER_TICK } from "../../shared/protocol/messages.ts";
import type { GameState } from "../../shared/protocol/state/game.ts";
import type { OpenSave } from "../durable/index.ts";
import type { Game } from "../game/game.ts";
import type { InputReader } from "./channel.ts";
import { Mirror } from "./mirror/index.ts";
import type { Player } from "./player.ts";
import type { Ticking } from "./scheduler.ts";
import type { GameSerializer } from "./serializer.ts";

export interface LoopParts {
  game: Game;
  state: GameState;
  serializer: GameSerializer;
  save: Pick<OpenSave<unknown, unknown>, "changed" | "checkpoint">;
  onError(error: unknown): void;
}

/**
 * What a room does 20 times a second: input in, steps, save events to the engine, a tick out.
 * It touches neither Colyseus's room nor its clients, whose properties are slow to reach.
 */
export class GameLoop implements Ticking {
  game: Game;
  readonly players: Player[] = [];
  step = 0;

  private readonly mirror: Mirror;
  private paused = false;
  private hasFailed = false;
  private tickedAtMs = performance.now();

  constructor(private readonly parts: LoopParts) {
    this.game = parts.game;
    this.mirror = new Mirror(parts.state);
  }

  /** What to do with the bytes of each input packet from this player. */
  inputOf({ seat }: Player): InputReader {
    return (bytes, start, end) => {
      const packet = decodeInput(bytes, this.step, start, end);
      if (!packet) return false;
      const sinceTick = Math.max(0, Math.floor((performance.now() - this.tickedAtMs) / STEP_MS));
      seat.receive(packet, this.step + 1 + Math.min(sinceTick, STEPS_PER_TICK - 1));
      return true;
    };
  }

  makeSteps(dueAtMs: number): void {
    this.tickedAtMs = dueAtMs;
    this.guarded(this.stepGame);
  }

  publish(): void {
    this.guarded(this.sendTick);
  }

  deliverOutbox(): void {
    const { outbox } = this.game;
    const { save } = this.parts;
    if (outbox.progress) save.changed("progress");
    else if (outbox.minor) save.changed("minor");
    outbox.progress = false;
    outbox.minor = false;
    if (outbox.checkpoints.length + outbox.notices.length === 0) return;
    for (const { kind, place, memberId } of outbox.checkpoints.splice(0)) {
      void save.checkpoint(kind, { place, by: memberId, merge: kind === "door" });
    }
    for (const { memberId, notice } of outbox.notices.splice(0)) this.notify(memberId, notice);
  }

  /** A null member is everyone. */
  notify(to: string | null, notice: Notice): void {
    for (const player of this.players) {
      if (to === null || to === player.memberId) player.notify(notice);
    }
  }

  /** A throw may leave the game half changed, so nothing more of it is saved or shown. */
  private guarded(part: (this: this) => void): void {
    if (this.players.length === 0 || this.hasFailed) return;
    try {
      part.call(this);
    } catch (error) {
      this.hasFailed = true;
      this.parts.onError(error);
    }
  }

  private stepGame(): void {
    const { game, players } = this;
    const paused = players.length === 1 && players[0]?.wantsPause === true;
    if (paused !== this.paused) this.parts.state.paused = this.paused = paused;
    for (const player of players) {
      if (!game.isInPlay(player.character)) player.character = game.character(player.memberId);
      player.seat.beforeTick(player.character, paused, this.step);
    }
    for (let count = 0; count < STEPS_PER_TICK; count++) {
      const step = ++this.step;
      for (const { seat } of players) seat.beforeStep(step);
      if (!paused) game.step(step);
    }
  }

  private sendTick(): void {
    const { players, mirror, step } = this;
    const { serializer } = this.parts;
    this.deliverOutbox();
    mirror.update(this.game, step);
    let viewsChanged = false;
    for (const player of players) viewsChanged = player.updateView(mirror) || viewsChanged;
    if (viewsChanged) mirror.settle();
    if (viewsChanged || serializer.hasChanges) serializer.sendWithPatch(players, step);
    else for (const player of players) player.sendTick(step);
  }
}
