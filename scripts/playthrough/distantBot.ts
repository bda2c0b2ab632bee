import { Brain, type Senses } from "../../client/bot/index.ts";
import { PlayerView } from "../../client/net/playerView.ts";
import type { Command } from "../../server/game/commands.ts";
import type { Game } from "../../server/game/game.ts";
import { BodySync } from "../../server/room/bodySync.ts";
import type { Level } from "../../shared/content/levels/level.ts";
import { STEP_MS } from "../../shared/movement/units.ts";
import type { Action } from "../../shared/protocol/actions.ts";
import { decodeInput } from "../../shared/protocol/input.ts";
import { STEPS_PER_TICK } from "../../shared/protocol/messages.ts";
import { type Random, randomFrom } from "../../shared/random.ts";
import { LocalSenses } from "./localSenses.ts";

const DELAY_STEPS = { least: 1, most: 9 };

/** One connection of a bot that predicts and sends as a page does, over a link of 17 to 150 ms. */
export class DistantBot implements Senses {
  private readonly seen: LocalSenses;
  private readonly bodySync = new BodySync();
  private readonly random: Random;
  private readonly brain: Brain;
  private readonly onTheWay: { arrivalStep: number; message: Uint8Array | Action }[] = [];
  private view: PlayerView | undefined;
  private nowStep = 0;
  private actionsMade = 0;

  constructor(
    private readonly game: Game,
    readonly memberId: string,
    seed: string,
    /** By id. A bot studies each level object that it meets, which takes long, so a party shares them. */
    private readonly levels: Map<string, Level>,
  ) {
    this.seen = new LocalSenses(game, memberId);
    this.random = randomFrom("link", seed);
    const session = this.random.int(36 ** 5, 36 ** 6 - 1).toString(36);
    const act = (action: Action) =>
      this.send({ ...action, once: `s${session}AB${(this.actionsMade++).toString(36)}` });
    this.brain = new Brain(this, { act, save() {} }, { seed, style: "thorough" });
  }

  get state() {
    return this.seen.state;
  }
  get member() {
    return this.seen.member;
  }
  get sheet() {
    return this.seen.sheet;
  }
  get stage() {
    return this.view?.stage;
  }
  get level() {
    const level = this.view?.level;
    if (level && !this.levels.has(level.id)) this.levels.set(level.id, level);
    return level && this.levels.get(level.id);
  }
  get body() {
    return this.view?.prediction.body;
  }

  /** Call before each tick. Hears the last one, plays, and gives what reaches the server meanwhile. */
  play(): Command[] {
    const { game, memberId, seen } = this;
    const { clockStep } = game.world;
    const hero = game.character(memberId);
    if (!hero) return [{ type: "join", memberId }];
    seen.observe(game, clockStep);
    const sync = this.bodySync.take(hero, clockStep);
    const send = (bytes: Uint8Array) => this.send(bytes);
    this.view ??= new PlayerView(seen.state, { memberId, debug: false }, send, clockStep * STEP_MS);
    this.view.update(sync && { ...sync, body: { ...sync.body } }, clockStep * STEP_MS);
    for (this.nowStep = clockStep; this.nowStep < clockStep + STEPS_PER_TICK; this.nowStep++) {
      this.view.advance(this.nowStep * STEP_MS, this.brain.buttons);
    }
    const count = this.onTheWay.filter(({ arrivalStep }) => arrivalStep <= this.nowStep).length;
    return this.onTheWay.splice(0, count).flatMap(({ arrivalStep, message }): Command[] => {
      if (!(message instanceof Uint8Array)) return [{ type: "act", memberId, action: message }];
      const packet = decodeInput(message, clockStep);
      return packet ? [{ type: "input", memberId, packet, arrivalStep }] : [];
    });
  }

  private send(message: Uint8Array | Action): void {
    const delayedStep = this.nowStep + this.random.int(DELAY_STEPS.least, DELAY_STEPS.most);
    const arrivalStep = Math.max(delayedStep, this.onTheWay.at(-1)?.arrivalStep ?? 0);
    this.onTheWay.push({ arrivalStep, message });
  }
}
