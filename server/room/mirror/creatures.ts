import type { MapSchema } from "@colyseus/schema";
import { CreatureStance, packMotion, poseOf } from "../../../shared/protocol/motion.ts";
import { EnemyState, NpcState, type StageState } from "../../../shared/protocol/state/stage.ts";
import { type Creature, Doing } from "../../game/creatures/creature.ts";
import type { Stage } from "../../game/state.ts";
import type { Tracks } from "./tracks.ts";

/** Ticks for which a killed creature stays, so that clients can tell death from leaving. */
const CORPSE_TICKS = 6;

interface Shown {
  readonly creature: Creature;
  readonly key: string;
  readonly state: EnemyState | NpcState;
  readonly track: number;
  health: number;
  move: number;
  aim: number;
  corpseTicks: number;
}

function stanceOf({ boss, doing, vx, vy }: Creature): number {
  if (doing === Doing.windup) return CreatureStance.windup;
  if (doing === Doing.attack) return CreatureStance.attack;
  if (doing === Doing.reel) return CreatureStance.hurt;
  if (doing === Doing.recover && boss) return CreatureStance.open;
  return vx !== 0 || vy !== 0 ? CreatureStance.move : CreatureStance.idle;
}

const motionOf = (creature: Creature): number =>
  packMotion(creature.x, creature.y, poseOf(stanceOf(creature), creature.facing));

export function keepOnly<Entry>(map: MapSchema<Entry>, keep: (key: string) => boolean): void {
  for (const key of [...map.keys()]) if (!keep(key)) map.delete(key);
}

/** The enemies and NPCs of one built level. */
export class CreatureMirror {
  readonly #state: StageState;
  readonly #moves: Tracks;
  #shown: Shown[];
  /** The awake and the dead. The rest cannot change until the stage's `sleepRevision` does. */
  #active: Shown[] = [];
  #sleepRevision = -1;

  /** Takes over the entries that an earlier build of the level left in `state`. */
  constructor(state: StageState, moves: Tracks, { creatures, level }: Stage) {
    this.#state = state;
    this.#moves = moves;
    this.#shown = creatures
      .filter(({ health }) => health > 0)
      .map((creature) => {
        const spawn = level.enemies.findIndex(({ id }) => id === creature.id);
        const key = creature.npc ? creature.id : spawn.toString(36);
        const entry = this.#entryFor(creature, key);
        return {
          creature,
          key,
          state: entry,
          track: moves.begin(entry, motionOf(creature)),
          health: -1,
          move: -1,
          aim: 0,
          corpseTicks: 0,
        };
      });
    const isShown = (key: string) => this.#shown.some((shown) => shown.key === key);
    keepOnly(state.enemies, isShown);
    keepOnly(state.npcs, isShown);
  }

  update({ sleepRevision }: Stage): void {
    const isAnyDisturbed = sleepRevision !== this.#sleepRevision;
    this.#sleepRevision = sleepRevision;
    let isSettled = true;
    for (const shown of isAnyDisturbed ? this.#shown : this.#active) {
      this.#write(shown);
      if (shown.health > 0 || shown.corpseTicks++ < CORPSE_TICKS) continue;
      (shown.creature.npc ? this.#state.npcs : this.#state.enemies).delete(shown.key);
      this.#moves.end(shown.track);
      this.#shown = this.#shown.filter((other) => other !== shown);
      isSettled = false;
    }
    if (isAnyDisturbed || !isSettled) {
      this.#active = this.#shown.filter(({ creature }) => creature.awake || creature.health === 0);
    }
  }

  /** Before another takes over. */
  end(): void {
    for (const { track } of this.#shown) this.#moves.end(track);
  }

  #entryFor({ npc, kind, boss, maxHealth, tortoiseId }: Creature, key: string) {
    const { npcs, enemies } = this.#state;
    if (npc) {
      if (!npcs.has(key)) npcs.set(key, Object.assign(new NpcState(), { kind: npc }));
      return npcs.get(key) as NpcState;
    }
    if (!enemies.has(key)) enemies.set(key, new EnemyState());
    const facts = { kind: kind.id, boss, maxHealth, carriesTortoise: tortoiseId !== undefined };
    return Object.assign(enemies.get(key) as EnemyState, facts);
  }

  #write(shown: Shown): void {
    const { creature, state } = shown;
    const { health, move } = creature;
    this.#moves.moveTo(shown.track, motionOf(creature));
    const aim = creature.boss ? packMotion(creature.aimX, creature.aimY, 0) : 0;
    if (health === shown.health && move === shown.move && aim === shown.aim) return;
    state.health = shown.health = health;
    shown.move = move;
    shown.aim = aim;
    if (state instanceof EnemyState) Object.assign(state, { move, aim, phase: creature.phase });
  }
}
