import { type Client, CloseCode, validate } from "@colyseus/core";
import { z } from "zod";
import { Action } from "../../shared/protocol/actions.ts";
import { LIMITS } from "../../shared/protocol/limits.ts";
import {
  ClientMessage,
  FinalClose,
  ServerMessage,
  type Welcome,
} from "../../shared/protocol/messages.ts";
import { GameState } from "../../shared/protocol/state/game.ts";
import { DurableRoom, isSaveError, type Logger, type RecordLabel } from "../durable/index.ts";
import type { AgreedLoad, Command } from "../game/commands.ts";
import { Game, NOT_HERE } from "../game/game.ts";
import type { Recording } from "../game/replay/lastMinute.ts";
import type { Summary } from "../game/save.ts";
import type { Character, World } from "../game/state.ts";
import { bytesOf, type Shares } from "../load/shares.ts";
import { GameLoop } from "./gameLoop.ts";
import { givesWay, isInParty, type Party, type SeatAuth, showOnline, showParty } from "./party.ts";
import { Player } from "./player.ts";
import { replacementNews } from "./replacementNews.ts";
import type { Scheduler } from "./scheduler.ts";
import { GameSerializer } from "./serializer.ts";

export interface GameRoomOptions {
  scheduler: Scheduler;
  partyOf(saveId: string): Promise<Party>;
  loadAgreed(saveId: string, load: AgreedLoad): Promise<unknown>;
  onRemark(saveId: string, text: string): void;
  /** The rules threw, and the room is closing. */
  onBreakdown(saveId: string, error: unknown, lastMinute: Recording | undefined): void;
  /** The end of a daily run is on the disk. */
  onRunOver(saveId: string): void;
  shares: Shares;
  logger: Logger;
  debug: boolean;
}

const UNUSED_SEAT_SECONDS = 5;
const RETURN_MS = 3000;

/** One game in play: who is in it, and what they ask. Its loop does the rest. */
export class GameRoom extends DurableRoom<World, Character, Summary, { state: GameState }> {
  override seatReservationTimeout = UNUSED_SEAT_SECONDS;
  override messages = {
    [ClientMessage.act]: validate(Action, (client, action) =>
      this.asPlayer(client, (memberId) => ({ type: "act", memberId, action })),
    ),
    [ClientMessage.save]: (client: Client) =>
      this.asPlayer(client, (memberId) => ({ type: "save", memberId })),
    [ClientMessage.pause]: validate(z.boolean(), (client, wanted) =>
      this.asPlayer(client, (memberId) => ({ type: "pause", memberId, wanted })),
    ),
  };

  // Set in onOpen, which runs before anything can reach the room.
  private options!: GameRoomOptions;
  private party!: Party;
  private partyRead!: Promise<Party>;
  private loop!: GameLoop;
  private leaveScheduler!: () => void;
  private readonly serializer = new GameSerializer();
  private readonly toldOfDamage = new Set<string>();

  protected override async onOpen(options: GameRoomOptions): Promise<void> {
    this.options = options;
    this.partyRead = options.partyOf(this.save.id);
    this.party = await this.partyRead;
    this.closeCodes.deleted = FinalClose.deleted;
    const state = new GameState();
    this.state = state;
    this.loop = new GameLoop({
      game: new Game(this.save.live, { debug: options.debug }),
      state,
      serializer: this.serializer,
      save: this.save,
      onLoadAgreed: (load) => this.load(load),
      onRemark: (text) => options.onRemark(this.save.id, text),
      // If the write fails, the run is ranked when a player next asks how it stands.
      onRunOver: () =>
        this.save.flush().then(
          () => options.onRunOver(this.save.id),
          () => {},
        ),
      onError: (error, lastMinute) => {
        options.onBreakdown(this.save.id, error, lastMinute);
        this.abort(error);
      },
    });
    this.applyParty();

    // Colyseus starts a timer of its own for a room that has neither a timestep nor a patch rate.
    this.setTimestep(() => {});
    this.patchRate = 0;
    this.setTimestep();
    this.leaveScheduler = options.scheduler.add(this.loop);
  }

  /** Setting `state` always brings Colyseus's own serializer here. */
  override setSerializer(): void {
    super.setSerializer(this.serializer);
  }

  override onJoin(client: Client, _options: unknown, auth: SeatAuth): void {
    const { memberId } = auth;
    const { shares } = this.options;
    const member = isInParty(this.party, auth) && this.state.members.get(memberId);
    if (!member || !this.hasSeatFor(memberId)) {
      client.leave(member ? FinalClose.partyFull : FinalClose.removed);
      return;
    }
    const otherTab = this.playerFor(memberId);
    if (otherTab && givesWay(auth, otherTab.auth)) {
      client.leave(FinalClose.otherTab);
      return;
    }
    if (otherTab) this.kickClient(otherTab.client.sessionId, FinalClose.otherTab);

    const address = shares.ofAddress(auth.address);
    if (address.players >= address.maxPlayers) {
      // It asks for a seat again, and is told why.
      client.leave(CloseCode.WITH_ERROR);
      return;
    }
    address.players++;

    const player = new Player(client, auth, address, shares.ofGame(this.save.id));
    void this.loop.ask({ type: "join", memberId }).then(() => this.tellOfRepairs());
    client.userData = player;
    player.channel.gate = this.loop.gate;
    player.channel.readInput = this.loop.inputOf(player);
    this.loop.players.push(player);
    showOnline(member, this.state.members);
    client.send(ServerMessage.welcome, {
      memberId,
      debug: this.loop.game.world.debug,
    } satisfies Welcome);
    if (this.save.damage.length > 0 && !this.toldOfDamage.has(memberId)) {
      this.toldOfDamage.add(memberId);
      const text = "Part of this save was damaged, so the newest good record was loaded.";
      this.loop.notify(memberId, { kind: "recovered", text });
    }
  }

  override onLeave(client: Client): void {
    const player: Player | undefined = client.userData;
    if (!player) return;
    client.userData = undefined;
    player.share.address.players--;
    this.loop.players.splice(this.loop.players.indexOf(player), 1);
    this.state.members.get(player.memberId)?.assign({ online: false });
    player.view.dispose();
    this.loop.submit({ type: "leave", memberId: player.memberId });
  }

  /** All that giving this player a seat depends on. Undefined if they are not in the party. */
  findMember(player: string) {
    const [memberId] = [...this.party.holders].find(([, holder]) => holder === player) ?? [];
    if (memberId === undefined) return undefined;
    const characters = this.save.live.characterIds();
    const groundItems = this.save.live.world.droppedLoot.length;
    return {
      memberId,
      hasSeat: this.hasSeatFor(memberId),
      hasCharacter: characters.includes(memberId),
      gameBytes: bytesOf({ characters, groundItems }),
    };
  }

  /** A member who is already here has one: their new tab takes the character over. */
  private hasSeatFor(memberId: string): boolean {
    return (
      this.loop.players.length < LIMITS.playersOnline || this.playerFor(memberId) !== undefined
    );
  }

  /** The node that relays some of our sockets is stopping, and their players will be right back. */
  awaitReturn(): void {
    this.autoDispose = false;
    setTimeout(() => {
      this.autoDispose = true;
    }, RETURN_MS).unref();
  }

  async refreshParty(): Promise<void> {
    // In turn: an old answer that arrived last would expel whoever had just joined.
    const read = () => this.options.partyOf(this.save.id);
    this.partyRead = this.partyRead.then(read, read);
    this.party = await this.partyRead;
    for (const { client, auth } of [...this.loop.players]) {
      if (!isInParty(this.party, auth)) this.kickClient(client.sessionId, FinalClose.removed);
    }
    this.applyParty();
  }

  protected override onReplace(undo: RecordLabel): void {
    const { debug } = this.options;
    this.loop.replace(new Game(this.save.live, { debug, previous: this.loop.game }));
    this.applyParty();
    for (const { memberId } of this.loop.players) {
      const text = replacementNews(this.party, undo, memberId);
      this.loop.notify(memberId, { kind: "restored", text });
    }
    this.tellOfRepairs();
  }

  protected override onClose(): void {
    this.leaveScheduler();
    this.loop.flush();
  }

  private asPlayer(client: Client, commandOf: (memberId: string) => Command) {
    const player: Player | undefined = client.userData;
    if (!player) return NOT_HERE;
    const { share, memberId } = player;
    const command = commandOf(memberId);
    // A save can wait for its turn, and its player may have left by then.
    const ask = () => (client.userData ? this.loop.ask(command) : NOT_HERE);
    return share.request(command.type === "save" ? () => share.save(ask) : ask);
  }

  private load(load: AgreedLoad): void {
    this.options.loadAgreed(this.save.id, load).catch((err) => {
      this.options.logger.info({ err, saveId: this.save.id }, "an agreed load was not made");
      // A write can fail before the game is swapped, or after.
      const text = isSaveError(err, "write-failed")
        ? "The server could not write that load to its disk."
        : "That checkpoint could not be loaded. Nothing has changed.";
      this.loop.notify(null, { kind: "refused", text });
    });
  }

  /** A rollback can bring back the character of someone removed since. They stay removed. */
  private applyParty(): void {
    showParty(this.party, this.state.members);
    const { members, npcsCanBeHurt } = this.party;
    const ownerId = members.find(({ owner }) => owner)?.id;
    this.loop.submit({ type: "settings", npcsCanBeHurt, ownerId });
    // A character whose join is still waiting has to exist before it can be expelled.
    this.loop.flush();
    for (const memberId of this.save.live.characterIds()) {
      if (!this.isMember(memberId)) this.loop.submit({ type: "expel", memberId });
    }
  }

  /** The engine logs each one, and keeps the original. */
  private tellOfRepairs(): void {
    if (this.save.live.notes.splice(0).length === 0) return;
    const text = "Part of this save had to be repaired. The original is kept under Load.";
    this.loop.notify(null, { kind: "recovered", text });
  }

  private isMember(memberId: string): boolean {
    return this.party.members.some(({ id }) => id === memberId);
  }

  private playerFor(memberId: string): Player | undefined {
    return this.loop.players.find((player) => player.memberId === memberId);
  }
}
