import type { Senses } from "../../client/bot/index.ts";
import type { Game } from "../../server/game/game.ts";
import { Mirror } from "../../server/room/mirror/index.ts";
import { STEPS_PER_TICK } from "../../shared/protocol/messages.ts";
import { GameState, MemberState } from "../../shared/protocol/state/game.ts";

/** What one player would be sent of a game in this process, with no socket in between. */
export class LocalSenses implements Senses {
  readonly state = new GameState();
  private readonly mirror = new Mirror(this.state);

  constructor(
    private game: Game,
    private readonly memberId: string,
  ) {
    this.state.members.set(memberId, new MemberState());
  }

  get member() {
    return this.state.members.get(this.memberId);
  }
  get sheet() {
    return this.state.sheets.get(this.memberId);
  }
  get stage() {
    return this.level && this.state.stages.get(this.level.id);
  }
  get level() {
    return this.game.character(this.memberId)?.stage.level;
  }
  get body() {
    return this.game.character(this.memberId)?.body;
  }

  /** Call after each step. Like a real client, it hears of only some. */
  observe(game: Game, step: number): void {
    if (game === this.game && step % STEPS_PER_TICK > 0) return;
    this.game = game;
    this.state.step = step;
    for (const { id } of game.world.online) {
      if (!this.state.members.has(id)) this.state.members.set(id, new MemberState());
    }
    this.mirror.update(game, step);
    this.mirror.settle();
  }
}
