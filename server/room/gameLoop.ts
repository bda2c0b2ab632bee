import { STEP_MS } from "../../shared/movement/units.ts";
import type { Outcome } from "../../shared/protocol/actions.ts";
import { decodeInput } from "../../shared/protocol/input.ts";
import { type Notice, STEPS_PER_TICK } from "../../shared/protocol/messages.ts";
import type { GameState } from "../../shared/protocol/state/game.ts";
import type { HeldSave } from "../durable/index.ts";
import type { AgreedLoad, Command, TickResult } from "../game/commands.ts";
import { isOver } from "../game/daily/run.ts";
import type { Game } from "../game/game.ts";
import { LastMinute, type Recording } from "../game/replay/lastMinute.ts";
import { accept, refuse } from "../game/system.ts";
import type { InputReader } from "./channel.ts";
import { FrameGate } from "./frameGate.ts";
import { Mirror } from "./mirror/index.ts";
import type { Player } from "./player.ts";
import type { Ticking } from "./scheduler.ts";
import type { GameSerializer } from "./serializer.ts";

export interface LoopParts {
  game: Game;
  state: GameState;
  serializer: GameSerializer;
  save: HeldSave;
  onLoadAgreed(load: AgreedLoad): void;
  onRemark(text: string): void;
  onRunOver(): void;
  onError(error: unknown, lastMinute: Recording | undefined): void;
}

const UNWRITTEN = refuse("The server could not write the save. It will keep trying.");

/**
 * What a room does 20 times a second: commands in, a tick of the rules, save events to the engine,
 * a tick out. It touches neither Colyseus's room nor its clients, whose properties are slow to reach.
 */
export class GameLoop implements Ticking {
  game: Game;
  readonly players: Player[] = [];
  readonly gate: FrameGate;

  private readonly mirror: Mirror;
  private readonly lastMinute = new LastMinute();
  private commands: Command[] = [];
  /** Who waits for the outcome of a command. */
  private readonly replies = new Map<Command, (outcome: Outcome | Promise<Outcome>) => void>();
  /** The tick that has been made and not yet passed on. */
  private made: { commands: Command[]; result: TickResult } | undefined;
  private paused = false;
  private hasFailed = false;
  private tickedAtMs = performance.now();

  constructor(private readonly parts: LoopParts) {
    this.game = parts.game;
    this.mirror = new Mirror(parts.state);
    this.gate = new FrameGate(parts.save, parts.state, () => this.players.map((p) => p.channel));
    parts.serializer.beforeFullState = () => this.gate.beforeFullState();
  }

  /** Queues a command for the next tick. */
  submit(command: Command): void {
    this.commands.push(command);
  }

  /** Resolves after the engine has heard of the command's tick. A save resolves once it is synced. */
  ask(command: Command): Promise<Outcome> {
    this.submit(command);
    return new Promise((reply) => this.replies.set(command, reply));
  }

  /** Everyone who is playing joins the new game, ahead of the commands that are waiting. */
  replace(game: Game): void {
    const joins = this.game.world.online.map(({ id }): Command => ({ type: "join", memberId: id }));
    this.game = game;
    this.gate.onProgress();
    this.commands.unshift(...joins);
    this.flush();
  }

  /** Carries out the waiting commands now, without a step. */
  flush(): void {
    this.guarded(() => {
      this.tick(0);
      this.passOn();
    });
  }

  /** What to do with the bytes of each input packet from this player. */
  inputOf({ memberId }: Player): InputReader {
    return (bytes, start, end) => {
      const { clockStep } = this.game.world;
      const packet = decodeInput(bytes, clockStep, start, end);
      if (!packet) return false;
      const sinceTick = Math.max(0, Math.floor((performance.now() - this.tickedAtMs) / STEP_MS));
      const arrivalStep = clockStep + 1 + Math.min(sinceTick, STEPS_PER_TICK - 1);
      this.submit({ type: "input", memberId, packet, arrivalStep });
      return true;
    };
  }

  makeSteps(dueAtMs: number): void {
    this.tickedAtMs = dueAtMs;
    if (this.players.length + this.commands.length > 0) this.guarded(this.tick);
  }

  publish(): void {
    if (this.made) this.guarded(this.sendTick);
  }

  /** A null member is everyone. */
  notify(to: string | null, notice: Notice): void {
    for (const player of this.players) {
      if (to === null || to === player.memberId) player.notify(notice);
    }
  }

  /** A throw may leave the game half changed, so nothing more of it is saved or shown. */
  private guarded(part: (this: this) => void): void {
    if (this.hasFailed) return;
    try {
      part.call(this);
    } catch (error) {
      this.hasFailed = true;
      this.parts.onError(error, this.lastMinute.recording());
    }
  }

  private tick(steps = STEPS_PER_TICK): void {
    const { commands } = this;
    this.commands = [];
    this.lastMinute.note(this.game, commands, steps);
    this.made = { commands, result: this.game.tick(commands, steps) };
  }

  /** The engine hears of a tick before any player does. */
  private passOn(): void {
    if (!this.made) return;
    const { commands, result } = this.made;
    const { save } = this.parts;
    this.made = undefined;
    if (result.progress || result.checkpoints.length > 0) this.gate.onProgress();
    else if (!this.game.paused) save.changed("minor");
    this.gate.review();
    let saved: Promise<Outcome> | undefined;
    for (const { kind, place, memberId } of result.checkpoints) {
      const share = this.players.find((player) => player.memberId === memberId)?.share;
      // Someone who runs in and out of a door has their progress saved, and adds no more history.
      if ((kind === "door" || kind === "shrine") && share?.mayCheckpoint() === false) continue;
      const written = save.checkpoint(kind, { place, by: memberId, merge: kind === "door" });
      if (kind === "manual") saved = written.then(() => accept()).catch(() => UNWRITTEN);
    }
    for (const { memberId, notice } of result.notices) this.notify(memberId, notice);
    if (result.progress && isOver(this.game.world.run)) this.parts.onRunOver();
    if (result.load) this.parts.onLoadAgreed(result.load);
    if (result.remarks) for (const text of result.remarks) this.parts.onRemark(text);
    if (this.replies.size === 0) return;
    result.outcomes.forEach((outcome, index) => {
      const command = commands[index] as Command;
      this.replies.get(command)?.((command.type === "save" && outcome.ok && saved) || outcome);
      this.replies.delete(command);
    });
  }

  private sendTick(): void {
    const { players, mirror, game } = this;
    const { serializer, state } = this.parts;
    const step = game.world.clockStep;
    this.passOn();
    if (game.paused !== this.paused) state.paused = this.paused = game.paused;
    mirror.update(game, step);
    let viewsChanged = false;
    for (const player of players) viewsChanged = player.updateView(mirror) || viewsChanged;
    if (viewsChanged) mirror.settle();
    if (viewsChanged || serializer.hasChanges) serializer.sendWithPatch(players, step);
    else for (const player of players) player.sendTick(step);
  }
}
