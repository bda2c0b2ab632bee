import { bossesOwedFor, sideBossesInWords } from "../../../shared/content/climb.ts";
import { floorLayout, parseLabyrinthRoomId } from "../../../shared/content/labyrinth/index.ts";
import { levelNameOf } from "../../../shared/content/levels/index.ts";
import type { Door, Level } from "../../../shared/content/levels/level.ts";
import { PIXEL } from "../../../shared/movement/units.ts";
import type { WorldState } from "../../../shared/protocol/state/world.ts";
import { playSound } from "../../audio/index.ts";
import { purposeOfDoor } from "../../words/goal.ts";
import { Colour } from "../colours.ts";
import { Plane } from "../drawing/painter.ts";
import { between } from "../drawing/particles.ts";
import { caption, every, type Moment, shake, sway } from "../moment.ts";
import { glowStrengthIn } from "./decor.ts";

const GLOWS = { door: Colour.flame, "door-boss": Colour.red, "door-labyrinth": Colour.teal };

interface Sign {
  sprite: keyof typeof GLOWS;
  name: string;
}

function signOf(door: Door, level: Level, world: WorldState): Sign {
  const name = levelNameOf(door.toLevel);
  const room = parseLabyrinthRoomId(door.toLevel);
  if (!room) {
    const hasBoss = !/^level[12]$/.test(door.toLevel);
    return { sprite: hasBoss ? "door-boss" : "door", name };
  }
  if (name !== level.name) return { sprite: "door-labyrinth", name };
  // A floor's rooms share one name, so these doors are named for their side or what lies behind.
  const plan = { seed: world.labyrinthSeed, mapSize: world.labyrinthMapSize };
  const { shopKey, bossKey } = floorLayout(plan, room.floor);
  if (room.key === bossKey) return { sprite: "door-boss", name: "Boss" };
  if (room.key === shopKey) return { sprite: "door", name: "Shop" };
  return { sprite: "door-labyrinth", name: door.id.slice(level.id.length + 1) };
}

export class Doors {
  private readonly doors;
  private sealed: boolean;

  constructor({ level, state, stage }: Moment) {
    this.sealed = stage.sealed;
    this.doors = level.doors.map((door) => ({
      ...signOf(door, level, state.world),
      toLevel: door.toLevel,
      isOnward: purposeOfDoor(level, door) === "onward",
      x: door.x / PIXEL,
      y: door.y / PIXEL,
    }));
  }

  draw(moment: Moment): void {
    const { camera, painter, atlas, particles, stage, state, level, timeMs } = moment;
    const opens = this.sealed && !stage.sealed;
    this.sealed = stage.sealed;
    if (opens) {
      playSound("unseal");
      shake(moment, 2);
    }
    for (const { sprite, name, toLevel, isOnward, x, y } of this.doors) {
      if (!camera.sees(x, y, 80)) continue;
      const owed = bossesOwedFor(toLevel, state.world);
      const isShut = this.sealed || owed > 0;
      const pose = atlas.pose(sprite, isShut ? "sealed" : "idle", timeMs);
      painter.draw(Plane.props, pose, x, y);
      const { bossesDefeated, clearedRooms } = state.world;
      const cleared = bossesDefeated.includes(`${toLevel}:boss`) || clearedRooms.includes(toLevel);
      const text = cleared
        ? `${name} (cleared)`
        : owed
          ? `${name} (needs ${sideBossesInWords(owed)})`
          : name;
      const colour = cleared || isShut ? Colour.grey : isOnward ? Colour.gold : Colour.bone;
      const sign = { x, y: y - pose.stature - 3 };
      if (camera.sees(x, sign.y, 16)) caption(moment, text, sign, colour);
      if (isShut) continue;
      const strength = (0.3 + sway(moment, 2400) * 0.05) * glowStrengthIn(level.region);
      painter.glow("halo", x, y - 16, GLOWS[sprite], strength);
      if (opens) particles.burst("twinkle", x, y - 16, Colour.gold, 12, 110);
      if (every(moment, 260, x)) {
        const motion = { vy: -14, fading: 0.6 };
        particles.add("dot", x + between(-8, 8), y - between(0, 20), GLOWS[sprite], 900, motion);
      }
    }
  }
}
