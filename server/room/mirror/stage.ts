import { MARK_POSE_STEPS } from "../../../shared/content/shots.ts";
import { packMotion } from "../../../shared/protocol/motion.ts";
import type { GameState } from "../../../shared/protocol/state/game.ts";
import { PickupState, ShotState, StageState } from "../../../shared/protocol/state/stage.ts";
import type { Shot } from "../../game/creatures/creature.ts";
import { pickupKeyOf } from "../../game/ground/pickups.ts";
import type { Stage } from "../../game/state.ts";
import { isSealed } from "../../game/travel/doors.ts";
import { CreatureMirror, keepOnly } from "./creatures.ts";
import { Tracks } from "./tracks.ts";

/** Two characters. No shot lives long enough for its key to come round again. */
const SHOT_KEYS = 36 * 36;

function motionOf({ x, y, vx, vy, facts, remainingSteps }: Shot): number {
  if (facts.mark) return packMotion(x, y, Math.ceil(remainingSteps / MARK_POSE_STEPS));
  return packMotion(x, y, Math.round((Math.atan2(vy, vx) * 128) / Math.PI) & 0xff);
}

interface ShownShot {
  shot: Shot;
  key: string;
  track: number;
}

/** One occupied level, apart from its heroes. */
export class StageMirror {
  readonly state = new StageState();
  readonly moves = new Tracks();
  #creatures: CreatureMirror;
  #revision = -1;
  #sealed = false;
  #frozen = false;
  #pickupsSeen = 0;
  readonly #shots: ShownShot[] = [];
  #lastShotSerial = 0;
  #shotKeys = 0;

  constructor(
    game: GameState,
    public source: Stage,
  ) {
    game.stages.set(source.level.id, this.state);
    this.#creatures = new CreatureMirror(this.state, this.moves, source);
  }

  update(): void {
    const stage = this.source;
    this.moves.length = 0;
    this.#creatures.update(stage);
    if (stage.shotsFired !== this.#lastShotSerial) this.#addShots(stage);
    if (this.#shots.length > 0) this.#moveShots();
    if (stage.revision !== this.#revision) {
      this.#revision = stage.revision;
      this.#updatePickups(stage);
    }
    const sealed = isSealed(stage);
    const frozen = stage.frozenSteps > 0;
    if (sealed !== this.#sealed) this.state.sealed = this.#sealed = sealed;
    if (frozen !== this.#frozen) this.state.frozen = this.#frozen = frozen;
  }

  /** After a load the level is a new object. Clients keep the state that they are looking at. */
  follow(stage: Stage): void {
    if (stage === this.source) return;
    this.source = stage;
    // Or the schema would see no change in one that is put back where clients first saw it.
    this.moves.settle();
    this.#creatures.end();
    this.#creatures = new CreatureMirror(this.state, this.moves, stage);
    this.#revision = -1;
    this.#pickupsSeen = 0;
    this.#lastShotSerial = 0;
    for (const shown of this.#shots.splice(0)) this.#removeShot(shown);
  }

  #removeShot({ key, track }: ShownShot): void {
    this.state.shots.delete(key);
    this.moves.end(track);
  }

  #addShots(stage: Stage): void {
    for (const shot of stage.shots) {
      if (shot.serial <= this.#lastShotSerial) continue;
      const key = (this.#shotKeys++ % SHOT_KEYS).toString(36);
      const state = new ShotState();
      state.kind = shot.kind;
      state.owner = shot.hostile ? "" : shot.by;
      this.state.shots.set(key, state);
      this.#shots.push({ shot, key, track: this.moves.begin(state, motionOf(shot)) });
    }
    this.#lastShotSerial = stage.shotsFired;
  }

  #moveShots(): void {
    let count = 0;
    for (const shown of this.#shots) {
      const { shot, track } = shown;
      if (shot.remainingSteps === 0) this.#removeShot(shown);
      else {
        this.moves.moveTo(track, motionOf(shot));
        this.#shots[count++] = shown;
      }
    }
    this.#shots.length = count;
  }

  /** A pickup never changes, so only those placed since the last look are written. */
  #updatePickups({ pickups: index }: Stage): void {
    const shown = this.state.pickups;
    for (; this.#pickupsSeen < index.placed; this.#pickupsSeen++) {
      const pickup = index.byKey.get(pickupKeyOf(this.#pickupsSeen));
      if (!pickup) continue;
      const { key, x, y, item } = pickup;
      const state = shown.get(key) ?? new PickupState();
      state.motion = packMotion(x, y, 0);
      state.kind = item?.kind ?? "TORTOISE";
      state.tier = item?.tier ?? 0;
      state.quantity = item?.quantity ?? 1;
      state.droppedBy = pickup.droppedBy;
      state.owner = pickup.owner;
      if (!shown.has(key)) shown.set(key, state);
    }
    if (shown.size > index.byKey.size) {
      keepOnly(shown, (key) => index.byKey.has(key));
    }
  }
}
