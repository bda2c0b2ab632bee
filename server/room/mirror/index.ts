import type { GameState } from "../../../shared/protocol/state/game.ts";
import { WorldState } from "../../../shared/protocol/state/world.ts";
import type { Game } from "../../game/game.ts";
import type { Character, World } from "../../game/state.ts";
import { PlayerMirror } from "./player.ts";
import { StageMirror } from "./stage.ts";
import { fillWorld } from "./world.ts";

/**
 * The only place where the rules meet the schema. It writes only what has changed. The state of a
 * stage or a sheet stays the same object for as long as it is in use, even across a new Game.
 */
export class Mirror {
  /** Changes whenever a member may have gained or lost a sheet or a stage. */
  arrangement = 0;
  readonly #state: GameState;
  // In the order of the world's own lists, so that a tick looks nothing up.
  #stages: StageMirror[] = [];
  #players: PlayerMirror[] = [];
  #world: World | undefined;
  #worldRevision = -1;

  constructor(state: GameState) {
    this.#state = state;
    state.world ??= new WorldState();
  }

  /** Movement goes to each stage's moves, and reaches the schema only through `settle`. */
  update({ world }: Game, clockStep: number): void {
    if (world !== this.#world || world.revision !== this.#worldRevision) {
      this.#world = world;
      this.#worldRevision = world.revision;
      fillWorld(this.#state.world, world);
    }
    if (!this.#isArrangedAs(world)) this.#arrange(world);
    for (const stage of this.#stages) stage.update();
    for (const player of this.#players) player.update(world, clockStep);
  }

  /** Makes the schema whole, for someone who has not followed the moves. */
  settle(): void {
    for (const { moves } of this.#stages) moves.settle();
    for (const player of this.#players) player.settle();
  }

  playerOf(memberId: string): PlayerMirror | undefined {
    return this.#players.find(({ id }) => id === memberId);
  }

  #isArrangedAs({ occupied, online }: World): boolean {
    const [stages, players] = [this.#stages, this.#players];
    if (occupied.length !== stages.length || online.length !== players.length) return false;
    let index = 0;
    for (const { source } of stages) if (source !== occupied[index++]) return false;
    index = 0;
    for (const player of players) if (!player.follows(online[index++] as Character)) return false;
    return true;
  }

  #arrange({ occupied, online }: World): void {
    const state = this.#state;
    const stages = occupied.map((stage) => {
      const kept = this.#stages.find(({ source }) => source.level.id === stage.level.id);
      kept?.follow(stage);
      return kept ?? new StageMirror(state, stage);
    });
    const players = online.map((character) => {
      const player = this.playerOf(character.id) ?? new PlayerMirror(state, character);
      player.follow(character, stages);
      return player;
    });
    for (const player of this.#players) if (!players.includes(player)) player.remove();
    for (const stage of this.#stages) {
      if (!stages.includes(stage)) state.stages.delete(stage.source.level.id);
    }
    this.#stages = stages;
    this.#players = players;
    this.arrangement++;
  }
}
