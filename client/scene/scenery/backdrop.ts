import type { Region } from "../../../shared/content/levels/level.ts";
import { BACKDROPS } from "../../art/backdrops/index.ts";
import { LAYER_HEIGHT } from "../../art/backdrops/layer.ts";
import { grain, PERIOD } from "../../art/noise.ts";
import { playSound } from "../../audio/index.ts";
import { Colour } from "../colours.ts";
import { Plane } from "../drawing/painter.ts";
import { partOf, type Stamp, type TextureSet, TOP_LEFT } from "../drawing/textures.ts";
import { every, type Moment } from "../moment.ts";

/** How far a layer that kept pace with the camera would sink over the whole climb, in pixels. */
const MAX_SINK = 220;
const STORM_INTERVAL_MS = 6500;
const STRIKE_MS = 420;

/** A region's sky and distant scenery. */
export class Backdrop {
  private readonly layers;

  constructor(
    readonly region: Region,
    readonly textures: TextureSet,
  ) {
    this.layers = BACKDROPS[region]().map((layer) => {
      const whole = textures.stampOf(layer);
      const row = (y: number): Stamp => ({
        frame: partOf(whole.frame.texture, 0, y, PERIOD, 1),
        anchor: TOP_LEFT,
      });
      const { parallax, driftPixelsPerSecond } = layer;
      return {
        whole,
        firstRow: row(0),
        lastRow: row(LAYER_HEIGHT - 1),
        parallax,
        driftPixelsPerSecond,
      };
    });
  }

  draw(moment: Moment): void {
    const { camera, painter, reducedMotion, timeMs } = moment;
    const range = Math.max(1, camera.level.height - camera.height);
    const climb = 0.5 - Math.max(0, camera.top) / range;
    for (const layer of this.layers) {
      const [parallax, drift] = reducedMotion
        ? [0, 0]
        : [layer.parallax, layer.driftPixelsPerSecond];
      const passed = Math.round(Math.max(0, camera.left) * parallax + (drift * timeMs) / 1000);
      const above = Math.round(
        (camera.height - LAYER_HEIGHT) / 2 + climb * parallax * Math.min(range, MAX_SINK),
      );
      const below = camera.height - above - LAYER_HEIGHT;
      const top = camera.top + above;
      for (let x = camera.left - (passed % PERIOD); x < camera.left + camera.width; x += PERIOD) {
        painter.draw(Plane.backdrop, layer.whole, x, top);
        if (above > 0)
          painter.draw(Plane.backdrop, layer.firstRow, x, camera.top).setScale(1, above);
        if (below > 0) {
          painter.draw(Plane.backdrop, layer.lastRow, x, top + LAYER_HEIGHT).setScale(1, below);
        }
      }
      if (this.region === "palace" && layer === this.layers[0] && !reducedMotion) lightning(moment);
    }
  }
}

function lightning(moment: Moment): void {
  const { camera, painter, atlas, timeMs } = moment;
  if (every(moment, STORM_INTERVAL_MS, STORM_INTERVAL_MS - STRIKE_MS)) playSound("thunder", 0.2);
  const brightness = 1 - (timeMs % STORM_INTERVAL_MS) / STRIKE_MS;
  if (brightness <= 0) return;
  const luck = grain(Math.floor(timeMs / STORM_INTERVAL_MS), 1);
  const [x, y] = [camera.left + luck * camera.width, camera.top + camera.height / 2 - 40];
  painter
    .box(Plane.backdrop, camera.left, camera.top, camera.width, camera.height, Colour.blue)
    .setAlpha(brightness * 0.25);
  painter.draw(Plane.backdrop, atlas.effect("bolt", luck * 7), x, y).setAlpha(brightness);
}
