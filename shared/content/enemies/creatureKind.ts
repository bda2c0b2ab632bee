import { PIXEL, TILE } from "../../movement/units.ts";
import type { ShotKind } from "../shots.ts";

/**
 * `around` runs along the ground both ways, and `sky` falls on the target. The last two lay marks:
 * `under` every hero in the arena, or in a `march` along the floor, outwards on both sides.
 */
export type Pattern = "aimed" | "lobbed" | "around" | "sky" | "under" | "march";

/** Every move is telegraphed: a wind-up, the move itself, then a pause in which to hit back. */
export interface Move {
  name: string;
  /** A rush hurts whoever it runs into; a blink reappears beside the target. */
  type: "rush" | "shoot" | "blink";
  damage: number;
  /** It is chosen when the target is between these distances, in subpixels. */
  minRange: number;
  range: number;
  fromPhase: number;
  windupSteps: number;
  activeSteps: number;
  recoverSteps: number;
  cooldownSteps: number;
  /** Of a rush: subpixels a step, and how far in front of the body it hits. */
  speed: number;
  reach: number;
  shot: ShotKind;
  pattern: Pattern;
  /** Shots in a volley, and volleys spread over the active steps. */
  count: number;
  volleys: number;
  /** Between the shots of a volley that falls, or the marks of a march. */
  spacing: number;
  /** Made once, as its phase begins. The boss cannot be hurt until the pause after it. */
  isFury: boolean;
}

export type Tuning = Partial<
  Omit<Move, "name" | "type" | "shot" | "pattern" | "reach" | "spacing">
> & {
  damage: number;
  /** Without it, the move reaches any distance. */
  rangeTiles?: number;
  spacingTiles?: number;
  minRangeTiles?: number;
  reachPixels?: number;
};

function move(name: string, type: Move["type"], tuning: Tuning): Move {
  const {
    rangeTiles = Infinity,
    minRangeTiles = 0,
    spacingTiles = 3,
    reachPixels = 0,
    ...rest
  } = tuning;
  return {
    name,
    type,
    minRange: minRangeTiles * TILE,
    range: rangeTiles * TILE,
    fromPhase: 0,
    windupSteps: 30,
    activeSteps: 10,
    recoverSteps: 30,
    cooldownSteps: 90,
    speed: 0,
    reach: reachPixels * PIXEL,
    shot: "arrow",
    pattern: "aimed",
    count: 1,
    volleys: 1,
    spacing: spacingTiles * TILE,
    isFury: false,
    ...rest,
  };
}

export const rush = (name: string, tuning: Tuning): Move => move(name, "rush", tuning);
export const blink = (name: string, tuning: Tuning): Move => move(name, "blink", tuning);
export const shoot = (name: string, shot: ShotKind, pattern: Pattern, tuning: Tuning): Move =>
  Object.assign(move(name, "shoot", tuning), { shot, pattern });

export interface CreatureKind {
  id: string;
  /** The sprite that draws it: the one named by its id, unless it borrows another. */
  sprite: string;
  name: string;
  description: string;
  halfWidth: number;
  height: number;
  health: number;
  gold: number;
  score: number;
  /** A walker never leaves its ledge. */
  gait: "walk" | "fly";
  /** Subpixels a step when it gives chase; it patrols at half of that. */
  speed: number;
  sight: number;
  /** How far from its target it likes to be. */
  standOff: number;
  /** Blows do not push it back. */
  heavy: boolean;
  carriesTortoises: boolean;
  /** It enters the next phase as its health falls to each of these percentages. */
  phasesAtPercent: readonly number[];
  /** The first that is ready and in range is made. */
  moves: readonly Move[];
}

type Required = "id" | "name" | "description" | "health" | "gold" | "score" | "gait" | "speed";
type Optional = "sprite" | "heavy" | "carriesTortoises" | "phasesAtPercent";
export type Declaration = Pick<CreatureKind, Required | "moves"> &
  Partial<Pick<CreatureKind, Optional>> & {
    widthPixels: number;
    heightPixels: number;
    sightTiles?: number;
    standOffTiles?: number;
  };

/** Gives every kind the same shape, which keeps the behaviour code fast. */
export const creatureKind = (declared: Declaration): CreatureKind => ({
  id: declared.id,
  sprite: declared.sprite ?? declared.id,
  name: declared.name,
  description: declared.description,
  halfWidth: (declared.widthPixels * PIXEL) / 2,
  height: declared.heightPixels * PIXEL,
  health: declared.health,
  gold: declared.gold,
  score: declared.score,
  gait: declared.gait,
  speed: declared.speed,
  sight: (declared.sightTiles ?? 8) * TILE,
  standOff: (declared.standOffTiles ?? 1) * TILE,
  heavy: declared.heavy ?? false,
  carriesTortoises: declared.carriesTortoises ?? false,
  phasesAtPercent: declared.phasesAtPercent ?? [],
  moves: declared.moves,
});
