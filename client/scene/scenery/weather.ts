import type { Region } from "../../../shared/content/levels/level.ts";
import type { EffectName } from "../../art/effects.ts";
import { grain } from "../../art/noise.ts";
import { Colour } from "../colours.ts";
import { Plane } from "../drawing/painter.ts";
import { type Moment, sway } from "../moment.ts";

interface Motes {
  look: EffectName;
  colour: number;
  /** On a screen of 480 by 270. */
  count: number;
  /** Pixels a second. */
  vx: number;
  vy: number;
  wander: number;
  plane: number;
}

const { backdrop, effects, light } = Plane;

const WEATHER: Record<Region, Motes[]> = {
  underworld: [
    { look: "dot", colour: Colour.flame, count: 26, vx: 5, vy: -16, wander: 7, plane: light },
    { look: "chip", colour: Colour.ember, count: 10, vx: 3, vy: -9, wander: 10, plane: backdrop },
  ],
  olympus: [
    { look: "leaf", colour: Colour.green, count: 7, vx: -26, vy: 14, wander: 12, plane: effects },
    { look: "dot", colour: Colour.white, count: 16, vx: -18, vy: 4, wander: 8, plane: effects },
  ],
  palace: [
    { look: "rain", colour: 0x6a74b8, count: 50, vx: -80, vy: 260, wander: 0, plane: backdrop },
    { look: "dot", colour: Colour.gold, count: 10, vx: -4, vy: -5, wander: 8, plane: light },
  ],
  labyrinth: [
    { look: "dot", colour: Colour.teal, count: 16, vx: 3, vy: -3, wander: 14, plane: light },
    { look: "dot", colour: Colour.dust, count: 12, vx: -2, vy: 7, wander: 5, plane: backdrop },
  ],
};

const wrap = (value: number, length: number) => ((value % length) + length) % length;

/** Embers, leaves, rain and fireflies. Each mote's place follows from the time, so none is stored. */
export function drawWeather(moment: Moment): void {
  const { camera, painter, atlas, level, timeMs } = moment;
  if (moment.reducedMotion) return;
  const area = (camera.width * camera.height) / (480 * 270);
  for (const { look, colour, count, vx, vy, wander, plane } of WEATHER[level.region]) {
    for (let mote = 0; mote < count * area; mote++) {
      const seconds = (timeMs / 1000) * (0.6 + grain(mote, 3) * 0.8);
      const x = grain(mote, colour) * 4000 + vx * seconds + sway(moment, 4100, mote) * wander;
      const y = grain(mote, count) * 4000 + vy * seconds + sway(moment, 5300, mote * 2) * wander;
      const left = camera.left + wrap(x - camera.left, camera.width);
      const top = camera.top + wrap(y - camera.top, camera.height);
      painter
        .draw(plane, atlas.effect(look, seconds), left, top)
        .setTint(colour)
        .setAlpha(0.6 + sway(moment, 1700, mote) * 0.35);
    }
  }
}
