import type { Point } from "../../../shared/movement/units.ts";
import { Aura } from "../../../shared/protocol/state/stage.ts";
import type { SoundName } from "../../audio/index.ts";
import { Colour } from "../colours.ts";
import { Plane } from "../drawing/painter.ts";
import { between } from "../drawing/particles.ts";
import { every, type Moment, soundAt } from "../moment.ts";

const ONSETS: [aura: number, sound: SoundName, colour: number][] = [
  [Aura.shield, "shield", Colour.teal],
  [Aura.ballisticShield, "shield", Colour.flame],
  [Aura.buffed, "buff", Colour.flame],
  [Aura.regenerating, "buff", Colour.green],
  [Aura.petrified, "petrify", Colour.grey],
];

/** `gained` are the auras that the hero did not have on the frame before. */
export function drawAuras(moment: Moment, feet: Point, auras: number, gained: number): void {
  const { painter, atlas, particles, timeMs } = moment;
  const [x, y] = [feet.x, feet.y - 12];
  for (const [aura, sound, colour] of ONSETS) {
    if (!(gained & aura)) continue;
    particles.add("ring", x, y, colour, 300);
    soundAt(moment, sound, feet);
  }
  if (auras & (Aura.shield | Aura.ballisticShield)) {
    const colour = auras & Aura.ballisticShield ? Colour.flame : Colour.teal;
    painter.draw(Plane.effects, atlas.effect("bubble", timeMs / 900), x, y).setTint(colour);
    painter.glow("glow", x, y, colour, 0.3);
  }
  const rise = { vy: -48, fading: 0.5 };
  if (auras & Aura.buffed) {
    painter.glow("glow", x, y, Colour.ember, 0.5);
    if (every(moment, 120))
      particles.add("rising", x + between(-14, 14), y + 8, Colour.flame, 600, rise);
  }
  if (auras & Aura.regenerating && every(moment, 230)) {
    particles.add("plus", x + between(-14, 14), y + 6, Colour.green, 700, rise);
  }
}
