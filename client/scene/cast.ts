import { playSound } from "../audio/index.ts";
import { Creatures } from "./actors/creatures.ts";
import { Heroes } from "./actors/heroes.ts";
import { OwnShots } from "./actors/ownShots.ts";
import { Pickups } from "./actors/pickups.ts";
import { Shots } from "./actors/shots.ts";
import { Colour } from "./colours.ts";
import { Plane } from "./drawing/painter.ts";
import { drawWayOn } from "./guides/wayOn.ts";
import type { Moment } from "./moment.ts";
import { Arena } from "./scenery/arena.ts";
import { Doors } from "./scenery/doors.ts";
import { Shrines } from "./scenery/shrines.ts";
import { drawStalls } from "./scenery/stalls.ts";

/**
 * Everything on a stage that changes. Effects come from the difference between one frame's state
 * and the last, so when the state leaps a new Cast is made, and the leap shows as nothing.
 */
export class Cast {
  readonly stage;
  private readonly arena;
  private readonly doors;
  private readonly shrines;
  private readonly pickups = new Pickups();
  private readonly creatures = new Creatures();
  private readonly ownShots = new OwnShots(this.creatures.targets);
  private readonly heroes = new Heroes(this.ownShots);
  private readonly shots = new Shots();
  private frozen;

  constructor(moment: Moment) {
    this.stage = moment.stage;
    this.arena = new Arena();
    this.doors = new Doors(moment);
    this.shrines = new Shrines(moment);
    this.frozen = moment.stage.frozen;
  }

  draw(moment: Moment): void {
    this.arena.draw(moment);
    this.doors.draw(moment);
    this.shrines.draw(moment);
    drawStalls(moment);
    this.pickups.draw(moment);
    this.creatures.draw(moment);
    this.heroes.draw(moment);
    this.ownShots.draw(moment);
    this.shots.draw(moment);
    drawWayOn(moment);
    this.drawFrost(moment);
  }

  private drawFrost({ stage, camera, painter, particles, hero }: Moment): void {
    if (stage.frozen && !this.frozen) {
      particles.add("ring", hero.x, hero.y - 12, Colour.ice, 500, { scaleX: 2, scaleY: 2 });
      particles.burst("twinkle", hero.x, hero.y - 12, Colour.ice, 28, 520);
      playSound("freeze");
    }
    this.frozen = stage.frozen;
    if (!stage.frozen) return;
    const { left, top, width, height } = camera;
    painter.box(Plane.terrain, left, top, width, height, Colour.blue).setAlpha(0.22);
  }
}
