import type { PetName } from "../../../shared/content/ids.ts";
import type { Point } from "../../../shared/movement/units.ts";
import { easing } from "../camera.ts";
import { Colour } from "../colours.ts";
import { Plane } from "../drawing/painter.ts";
import { type Moment, sway } from "../moment.ts";

/** Flies after its owner's shoulder. The server does not know where it is. */
export class Pet {
  private place: Point | undefined;

  draw(moment: Moment, name: PetName, owner: Point, facing: number): void {
    const { painter, atlas, timeMs, deltaMs } = moment;
    const perch = { x: owner.x - facing * 17, y: owner.y - 20 };
    this.place ??= perch;
    const { place } = this;
    const gap = perch.x - place.x;
    place.x += gap * easing(deltaMs, 170);
    place.y += (perch.y - place.y) * easing(deltaMs, 230);
    const hurries = Math.abs(gap) > 6;
    const y = place.y + sway(moment, 1100) * 2;
    if (name === "Spirit") painter.glow("glow", place.x, y - 6, Colour.teal, 0.4);
    painter
      .draw(Plane.creatures, atlas.pose(name, hurries ? "move" : "idle", timeMs), place.x, y)
      .setScale(hurries ? Math.sign(gap) : facing, 1);
  }
}
