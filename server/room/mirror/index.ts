import type { GameState } from "../../../shared/protocol/state/game.ts";
import { WorldState } from "../../../shared/protocol/state/world.ts";
import type { Game } from "../../game/game.ts";
import type { Character, Stage, World } from "../../game/state.ts";
import { PlayerMirror } from "./player.ts";
import { StageMirror } from "./stage.ts";
import { fillWorld } from "./world.ts";

/**
 * The only place where the rules meet the schema. It writes only what has changed. The state of a
 * stage or a sheet stays the same object for as long as it is in use, even across a new Game.
 */
export class Mirror {
  /** Changes whenever a member gains or loses a sheet or a stage. */
  arrangement = 0;
  readonly #state: GameState;
  readonly #stages = new Map<string, StageMirror>();
  readonly #players = new Map<string, PlayerMirror>();
  #world: World | undefined;
  #worldRevision = -1;

  constructor(state: GameState) {
    this.#state = state;
    state.world ??= new WorldState();
  }

  update({ world }: Game, clockStep: number): void {
    if (world !== this.#world || world.revision !== this.#worldRevision) {
      this.#world = world;
      this.#worldRevision = world.revision;
      fillWorld(this.#state.world, world);
    }
    for (const stage of world.occupied) this.#mirrorOfStage(stage).update(stage, world);
    for (const character of world.online) {
      const onStage = character.activity !== "passage";
      const stage = onStage ? this.#mirrorOfStage(character.stage) : undefined;
      const player = this.#mirrorOfPlayer(character);
      if (player.update(character, stage, world, clockStep)) this.arrangement++;
    }
    if (this.#players.size > world.online.length) this.#removePlayersGone(world);
    if (this.#stages.size > world.occupied.length) this.#removeStagesLeft(world);
    for (const { moves } of this.#stages.values()) moves.write();
  }

  #mirrorOfStage({ level }: Stage): StageMirror {
    let mirror = this.#stages.get(level.id);
    if (!mirror) {
      mirror = new StageMirror();
      this.#stages.set(level.id, mirror);
      this.arrangement++;
      this.#state.stages.set(level.id, mirror.state);
    }
    return mirror;
  }

  #mirrorOfPlayer({ id }: Character): PlayerMirror {
    let mirror = this.#players.get(id);
    if (!mirror) {
      mirror = new PlayerMirror(this.#state, id);
      this.#players.set(id, mirror);
      this.arrangement++;
    }
    return mirror;
  }

  #removePlayersGone({ online }: World): void {
    for (const [id, mirror] of this.#players) {
      if (online.some((character) => character.id === id)) continue;
      mirror.remove();
      this.#players.delete(id);
    }
  }

  #removeStagesLeft({ occupied }: World): void {
    for (const id of this.#stages.keys()) {
      if (occupied.some(({ level }) => level.id === id)) continue;
      this.arrangement++;
      this.#stages.delete(id);
      this.#state.stages.delete(id);
    }
  }
}
