import { PIXEL, type Point } from "../../../shared/movement/units.ts";
import { motionX, motionY } from "../../../shared/protocol/motion.ts";
import type { PickupState } from "../../../shared/protocol/state/stage.ts";
import { playSound } from "../../audio/index.ts";
import { stackNameOf } from "../../words/items.ts";
import { Colour } from "../colours.ts";
import { Plane } from "../drawing/painter.ts";
import { between } from "../drawing/particles.ts";
import { announce, every, type Moment, soundAt, sway } from "../moment.ts";
import { Roster } from "./roster.ts";

const MARGIN = 24;
/** Of the items in one square of this many pixels, only the first is drawn. */
const HEAP_PIXELS = 8;
const HOP_MS = 380;
/** The name of what was taken lingers long enough to be read. */
const NAME_MS = 1800;
const NAME_MOTION = { plane: Plane.text, vy: -40, drag: 2.5, fading: 0.25 };
const PILE_FROM_COINS = 10;
const TIER_GLOWS = [Colour.bone, Colour.bone, Colour.blue, Colour.violet];

interface Shown extends Point {
  kind: PickupState["kind"];
  name: string;
  sinceMs: number;
}

export class Pickups {
  private readonly roster = new Roster<string, Shown>();
  private readonly heaps = new Set<number>();
  private gold: number | undefined;

  draw(moment: Moment): void {
    const { stage, camera, timeMs } = moment;
    this.heaps.clear();
    stage.pickups.forEach((pickup, id) => {
      const { motion, owner } = pickup;
      if (owner && owner !== moment.session.memberId) return;
      const [x, y] = [motionX(motion) / PIXEL, motionY(motion) / PIXEL];
      if (!camera.sees(x, y, MARGIN)) return;
      const heap = (Math.floor(x / HEAP_PIXELS) << 12) | Math.floor(y / HEAP_PIXELS);
      if (this.heaps.has(heap)) return;
      this.heaps.add(heap);
      const shown = this.roster.of(id, () => {
        const dropped = this.gold !== undefined && camera.sees(x, y, 0);
        return {
          x,
          y,
          kind: pickup.kind,
          name: stackNameOf(pickup),
          sinceMs: dropped ? timeMs : -HOP_MS,
        };
      });
      drawPickup(moment, pickup, x, y, (timeMs - shown.sinceMs) / HOP_MS);
    });
    this.roster.sweep((shown, id) => {
      if (!stage.pickups.has(id)) celebrate(moment, shown);
    });
    this.countGold(moment);
  }

  private countGold(moment: Moment): void {
    const { sheet, hero } = moment;
    const gain = sheet.gold - (this.gold ?? sheet.gold);
    this.gold = sheet.gold;
    if (gain <= 0) return;
    announce(moment, `+${gain}g`, hero.x, hero.y - 28, Colour.gold);
    playSound("coin");
  }
}

function drawPickup(moment: Moment, pickup: PickupState, x: number, y: number, hop: number): void {
  const { painter, atlas, particles, timeMs } = moment;
  const { kind, tier } = pickup;
  const lift = hop < 1 ? Math.sin(hop * Math.PI) * 16 : 0;
  const phaseMs = timeMs + x * 31;
  if (kind === "TORTOISE") {
    painter.glow("glow", x, y - 5, Colour.green, 0.45);
    painter.draw(Plane.props, atlas.pose("tortoise", "idle", phaseMs), x, y - lift);
  } else if (kind === "GOLD") {
    const animation = pickup.quantity >= PILE_FROM_COINS ? "pile" : "idle";
    painter.glow("glow", x, y - 7, Colour.flame, 0.25);
    painter.draw(Plane.props, atlas.pose(kind, animation, phaseMs), x, y - lift);
  } else {
    const base = y - 3 - lift + sway(moment, 1400, x) * 2;
    painter.glow("glow", x, base - 8, TIER_GLOWS[tier] ?? Colour.bone, 0.35);
    painter.draw(Plane.props, atlas.pose(kind, "idle", phaseMs, tier - 1), x, base);
  }
  if (every(moment, 1700, x * 53)) {
    particles.add("twinkle", x + between(-6, 6), y - between(4, 16), Colour.white, 340);
  }
}

function celebrate(moment: Moment, shown: Shown): void {
  const { x, y, kind, name } = shown;
  if (name)
    moment.particles.add(
      moment.painter.labels.of(name),
      x,
      y - 30,
      Colour.bone,
      NAME_MS,
      NAME_MOTION,
    );
  const rare = kind === "TORTOISE";
  moment.particles.burst(
    "twinkle",
    x,
    y - 8,
    rare ? Colour.green : Colour.gold,
    rare ? 16 : 6,
    rare ? 130 : 70,
  );
  if (kind !== "GOLD") soundAt(moment, rare ? "tortoise" : "pickUp", shown);
}
