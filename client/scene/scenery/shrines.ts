import { PIXEL } from "../../../shared/movement/units.ts";
import { Colour } from "../colours.ts";
import { Plane } from "../drawing/painter.ts";
import { between } from "../drawing/particles.ts";
import { every, type Moment, soundAt, sway } from "../moment.ts";
import { glowStrengthIn } from "./decor.ts";

export class Shrines {
  private readonly lit: Set<string>;

  constructor({ state }: Moment) {
    this.lit = new Set(state.world.litShrines);
  }

  draw(moment: Moment): void {
    const { level, state, camera, painter, atlas, particles, timeMs } = moment;
    for (const shrine of level.shrines) {
      const [x, y] = [shrine.x / PIXEL, shrine.y / PIXEL];
      const bowl = y - atlas.pose("shrine").stature;
      const lit = state.world.litShrines.includes(shrine.id);
      if (lit && !this.lit.has(shrine.id)) {
        this.lit.add(shrine.id);
        particles.add("ring", x, bowl, Colour.ice, 420);
        particles.burst("twinkle", x, bowl, Colour.gold, 16, 130);
        soundAt(moment, "shrine", { x, y });
      }
      if (!camera.sees(x, y, 80)) continue;
      painter.draw(Plane.props, atlas.pose("shrine", lit ? "lit" : "idle", timeMs), x, y);
      const strength =
        ((lit ? 0.4 : 0.2) + sway(moment, 1800) * 0.06) * glowStrengthIn(level.region);
      painter.glow("halo", x, bowl, lit ? Colour.gold : Colour.teal, strength);
      if (every(moment, lit ? 220 : 900)) {
        particles.add("twinkle", x + between(-9, 9), bowl, lit ? Colour.gold : Colour.ice, 700, {
          vy: between(-34, -14),
        });
      }
    }
  }
}
