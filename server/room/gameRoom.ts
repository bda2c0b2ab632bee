import { type Client, CloseCode, validate } from "@colyseus/core";
import { z } from "zod";
import { STEP_MS } from "../../shared/movement/units.ts";
import { Action, type Outcome } from "../../shared/protocol/actions.ts";
import { decodeInput } from "../../shared/protocol/input.ts";
import { LIMITS } from "../../shared/protocol/limits.ts";
import {
  ClientMessage,
  FinalClose,
  type Notice,
  ServerMessage,
  STEPS_PER_PATCH,
  type Welcome,
} from "../../shared/protocol/messages.ts";
import { GameState } from "../../shared/protocol/state/game.ts";
import { DurableRoom, type Logger, MANUAL, type SaveStatus } from "../durable/index.ts";
import { Game } from "../game/game.ts";
import type { Summary } from "../game/save.ts";
import type { Character, World } from "../game/state.ts";
import { Mirror } from "./mirror/index.ts";
import { type Party, type SeatAuth, showParty } from "./party.ts";
import { Player } from "./player.ts";
import type { Scheduler, Ticking } from "./scheduler.ts";
import { GameSerializer } from "./serializer.ts";

export interface GameRoomOptions {
  scheduler: Scheduler;
  partyOf(saveId: string): Promise<Party>;
  logger: Logger;
  debug: boolean;
}

const UNUSED_SEAT_SECONDS = 5;
const STALL_CHECK_STEPS = 10 * STEPS_PER_PATCH;

/** One game in play: input in, steps, schema state out, and the rules' save events to the engine. */
export class GameRoom
  extends DurableRoom<World, Character, Summary, { state: GameState }>
  implements Ticking
{
  override maxMessagesPerSecond = LIMITS.messagesPerSecond;
  override seatReservationTimeout = UNUSED_SEAT_SECONDS;
  override messages = {
    [ClientMessage.act]: validate(Action, (client, action) =>
      this.asPlayer(client, ({ memberId }) => this.game.act(memberId, action)),
    ),
    [ClientMessage.save]: (client: Client) =>
      this.asPlayer(client, ({ memberId }) => this.saveFor(memberId)),
    [ClientMessage.pause]: validate(z.boolean(), (client, wanted) =>
      this.asPlayer(client, ({ seat }) => {
        seat.wantsPause = wanted;
        return { ok: true };
      }),
    ),
  };

  // Set in onOpen, which runs before anything can reach the room.
  private options!: GameRoomOptions;
  private party!: Party;
  private partyRead!: Promise<Party>;
  private game!: Game;
  private mirror!: Mirror;
  private leaveScheduler!: () => void;
  private readonly players: Player[] = [];
  private readonly toldOfDamage = new Set<string>();
  private step = 0;
  private tickedAtMs = performance.now();

  protected override async onOpen(options: GameRoomOptions): Promise<void> {
    this.options = options;
    this.partyRead = options.partyOf(this.save.id);
    this.party = await this.partyRead;
    this.closeCodes.deleted = FinalClose.deleted;
    this.state = new GameState();
    this.mirror = new Mirror(this.state);
    this.startGame();
    this.onMessageBytes(ClientMessage.input, (client, bytes) => this.onInput(client, bytes));

    // Colyseus starts a timer of its own for a room that has neither a timestep nor a patch rate.
    this.setTimestep(() => {});
    this.patchRate = 0;
    this.setTimestep();
    this.leaveScheduler = options.scheduler.add(this);
  }

  /** Setting `state` always brings Colyseus's own serializer here. */
  override setSerializer(): void {
    super.setSerializer(new GameSerializer());
  }

  override onJoin(client: Client, _options: unknown, { memberId }: SeatAuth): void {
    const member = this.state.members.get(memberId);
    if (!member || !this.hasSeatFor(memberId)) {
      client.leave(member ? FinalClose.partyFull : FinalClose.removed);
      return;
    }
    const otherTab = this.playerFor(memberId);
    if (otherTab) this.kickClient(otherTab.client.sessionId, FinalClose.otherTab);

    const player = new Player(client, memberId, member, this.step);
    this.guarded(() => this.game.join(memberId));
    client.userData = player;
    this.players.push(player);
    this.state.syncs.set(memberId, player.seat.sync);
    member.online = true;
    client.send(ServerMessage.welcome, { memberId, debug: this.options.debug } satisfies Welcome);
    if (this.save.damage.length > 0 && !this.toldOfDamage.has(memberId)) {
      this.toldOfDamage.add(memberId);
      const text = "Part of this save was damaged, so the newest good record was loaded.";
      this.notify(memberId, { kind: "recovered", text });
    }
    this.logRepairs();
  }

  override onLeave(client: Client): void {
    const player: Player | undefined = client.userData;
    if (!player) return;
    client.userData = undefined;
    this.players.splice(this.players.indexOf(player), 1);
    this.state.syncs.delete(player.memberId);
    player.member.online = false;
    player.dispose();
    this.guarded(() => this.game.leave(player.memberId));
    // With nobody left there is no next tick to write a checkpoint just raised.
    this.deliverOutbox();
    this.save.changed("progress");
  }

  /** A member who is already here has one: their new tab takes the character over. */
  hasSeatFor(memberId: string): boolean {
    return this.players.length < LIMITS.playersOnline || this.playerFor(memberId) !== undefined;
  }

  async refreshParty(): Promise<void> {
    // In turn: an old answer that arrived last would expel whoever had just joined.
    const read = () => this.options.partyOf(this.save.id);
    this.partyRead = this.partyRead.then(read, read);
    this.party = await this.partyRead;
    for (const { client, memberId } of [...this.players]) {
      if (!this.isMember(memberId)) this.kickClient(client.sessionId, FinalClose.removed);
    }
    this.guarded(() => this.applyParty());
  }

  tick(dueAtMs: number): void {
    this.tickedAtMs = dueAtMs;
    this.guarded(this.advance);
  }

  protected override onReplace(): void {
    this.startGame();
    for (const { memberId } of this.players) this.game.join(memberId);
    this.notify(null, { kind: "restored", text: "The owner loaded another point in this game." });
    this.logRepairs();
  }

  protected override onSaveStatus(status: SaveStatus): void {
    this.state.saveMark = status;
  }

  protected override onClose(): void {
    this.leaveScheduler();
  }

  private readonly advance = (): void => {
    const { game, players, state } = this;
    this.clock.tick();
    if (players.length === 0) return;
    const paused = players.length === 1 && players[0]?.seat.wantsPause === true;
    for (const { seat, memberId } of players) {
      seat.beforeTick(game.character(memberId), paused, this.step);
    }
    for (let count = 0; count < STEPS_PER_PATCH; count++) {
      const step = ++this.step;
      for (const { seat } of players) seat.beforeStep(step);
      if (!paused) game.step(step);
    }
    this.deliverOutbox();

    state.step = this.step;
    state.paused = paused;
    this.mirror.update(game, this.step);
    for (const player of players) {
      player.seat.beforePatch(this.step);
      player.updateView(state);
      if (this.step % STALL_CHECK_STEPS === 0) player.dropIfStalled();
    }
    this.broadcastPatch();
  };

  private onInput(client: Client, bytes: Uint8Array): void {
    const packet = decodeInput(bytes, this.step);
    if (!packet) {
      this.kickClient(client.sessionId, CloseCode.WITH_ERROR, "Malformed input.");
      return;
    }
    const stepsSinceTick = Math.max(0, Math.floor((performance.now() - this.tickedAtMs) / STEP_MS));
    const arrivalStep = this.step + 1 + Math.min(stepsSinceTick, STEPS_PER_PATCH - 1);
    (client.userData as Player | undefined)?.seat.receive(packet, arrivalStep);
  }

  private asPlayer(client: Client, answer: (player: Player) => Outcome | Promise<Outcome>) {
    const player: Player | undefined = client.userData;
    return player ? answer(player) : { ok: false, reason: "You are not in this game." };
  }

  private async saveFor(memberId: string): Promise<Outcome> {
    const reason = this.game.whyCannotSave(memberId);
    if (reason) return { ok: false, reason };
    try {
      await this.save.checkpoint(MANUAL, { place: this.game.placeOf(memberId), by: memberId });
      return { ok: true };
    } catch {
      return { ok: false, reason: "The server could not write the save. It will keep trying." };
    }
  }

  private deliverOutbox(): void {
    const { outbox } = this.game;
    if (outbox.progress) this.save.changed("progress");
    else if (outbox.minor) this.save.changed("minor");
    outbox.progress = false;
    outbox.minor = false;
    if (outbox.checkpoints.length + outbox.notices.length === 0) return;
    for (const { kind, place, memberId } of outbox.checkpoints.splice(0)) {
      void this.save.checkpoint(kind, { place, by: memberId, merge: kind === "door" });
    }
    for (const { memberId, notice } of outbox.notices.splice(0)) this.notify(memberId, notice);
  }

  private startGame(): void {
    this.game = new Game(this.save.live, { debug: this.options.debug });
    this.applyParty();
  }

  /** A rollback can bring back the character of someone removed since. They stay removed. */
  private applyParty(): void {
    showParty(this.party, this.state.members);
    this.game.setNpcsCanBeHurt(this.party.npcsCanBeHurt);
    for (const id of this.save.live.characterIds()) {
      if (!this.isMember(id)) this.game.expel(id);
    }
    this.deliverOutbox();
  }

  private notify(to: string | null, notice: Notice): void {
    for (const { client, memberId } of this.players) {
      if (to === null || to === memberId) client.send(ServerMessage.notice, notice);
    }
  }

  private logRepairs(): void {
    const notes = this.save.live.notes.splice(0);
    if (notes.length > 0)
      this.options.logger.warn({ saveId: this.save.id, notes }, "Save repaired");
  }

  /** A throw may leave the game half changed, so the room closes without saving it. */
  private guarded(change: () => void): void {
    try {
      change();
    } catch (error) {
      this.abort(error);
    }
  }

  private isMember(memberId: string): boolean {
    return this.party.members.some(({ id }) => id === memberId);
  }

  private playerFor(memberId: string): Player | undefined {
    return this.players.find((player) => player.memberId === memberId);
  }
}
