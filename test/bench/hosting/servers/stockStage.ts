// Bundled in place of our stage's schema and its `Tracks`, so that our own mirror fills the schema a
// tutorial would teach: a `number` for each field, and positions in whole pixels.
import { schema, t } from "@colyseus/schema";
import { PIXEL } from "../../../../shared/movement/units.ts";
import { motionPose, motionX, motionY } from "../../../../shared/protocol/motion.ts";

export { AttackKind, Aura } from "../../../../shared/protocol/state/stage.ts";

export const numbers = (...names) =>
  Object.fromEntries(names.map((name) => [name, t.number().default(0)]));

function placed(name, fields) {
  const Placed = schema({ ...numbers("x", "y", "pose"), ...fields }, name);
  Object.defineProperty(Placed.prototype, "motion", {
    set(motion) {
      this.x = motionX(motion) / PIXEL;
      this.y = motionY(motion) / PIXEL;
      this.pose = motionPose(motion);
    },
  });
  return Placed;
}

const text = () => t.string().default("");
const flag = () => t.boolean().default(false);

export const HeroState = placed("Hero", {
  ...numbers("attack", "auras", "weaponTier"),
  weapon: text(),
  pet: text(),
});
export const EnemyState = placed("Enemy", {
  ...numbers("health", "maxHealth", "phase", "move", "aim"),
  kind: text(),
  boss: flag(),
  carriesTortoise: flag(),
});
export const NpcState = placed("Npc", { ...numbers("health"), kind: text() });
export const ShotState = placed("Shot", { kind: text(), owner: text() });
export const PickupState = placed("Pickup", {
  ...numbers("tier", "quantity"),
  kind: text(),
  droppedBy: t.string().optional(),
  owner: t.string().optional(),
});

export const StageState = schema(
  {
    heroes: t.map(HeroState),
    enemies: t.map(EnemyState),
    npcs: t.map(NpcState),
    shots: t.map(ShotState),
    pickups: t.map(PickupState),
    sealed: flag(),
    frozen: flag(),
  },
  "Stage",
);

export class Tracks {
  length = 0;
  movers = [];
  motions = [];
  begin(mover, motion) {
    let track = 0;
    while (this.movers[track]) track++;
    this.movers[track] = mover;
    mover.motion = this.motions[track] = motion;
    return track;
  }
  moveTo(track, motion) {
    if (motion !== this.motions[track]) this.movers[track].motion = this.motions[track] = motion;
  }
  addFlair(track, attack, auras) {
    this.movers[track].attack = attack;
    this.movers[track].auras = auras;
  }
  end(track) {
    this.movers[track] = undefined;
  }
  /** This schema is never behind. */
  settle() {}
}
