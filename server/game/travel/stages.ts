import { FIRST_LEVEL, findLevel } from "../../../shared/content/levels/index.ts";
import type { Level } from "../../../shared/content/levels/level.ts";
import { placeBody } from "../../../shared/movement/body.ts";
import type { Point } from "../../../shared/movement/units.ts";
import { type Character, PROTECTION_ON_ARRIVAL_STEPS, Stage, type World } from "../state.ts";

export function insertSorted<Entry>(list: Entry[], entry: Entry, idOf: (entry: Entry) => string) {
  const index = list.findIndex((other) => idOf(other) > idOf(entry));
  list.splice(index < 0 ? list.length : index, 0, entry);
}

export function remove<Entry>(list: Entry[], entry: Entry): void {
  const index = list.indexOf(entry);
  if (index >= 0) list.splice(index, 1);
}

export const levelOf = (id: string, world: World): Level | undefined =>
  world.stages.get(id)?.level ?? findLevel(id, world.labyrinthPlan);

export const firstLevel = (world: World) => levelOf(FIRST_LEVEL, world) as Level;

/** For checking many saved ids: each Labyrinth room is generated once. */
export function levelFinder(world: World): (id: string) => Level | undefined {
  const found = new Map<string, Level | undefined>();
  return (id) => {
    if (!found.has(id)) found.set(id, levelOf(id, world));
    return found.get(id);
  };
}

export const levelIdOf = (spotId: string): string => spotId.split(":", 1)[0] as string;

/** Tells whether an id names one of a level's enemies, loot spots or shrines. */
export function spotChecker(list: "enemies" | "lootSpots" | "shrines", world: World) {
  const find = levelFinder(world);
  return (id: string) => find(levelIdOf(id))?.[list].some((spot) => spot.id === id) ?? false;
}

/** The level as it is in play, built now if it is not. */
export function stageOf(level: Level, world: World): Stage {
  const built = world.stages.get(level.id);
  if (built) return built;
  const stage = new Stage(level);
  world.stages.set(level.id, stage);
  for (const openStage of world.hooks.openStage) openStage(stage, world);
  return stage;
}

export function enterStage(character: Character, world: World): void {
  const { stage } = character;
  insertSorted(stage.heroes, character, ({ id }) => id);
  if (stage.heroes.length === 1) insertSorted(world.occupied, stage, ({ level }) => level.id);
  for (const onEnter of world.hooks.enterStage) onEnter(character, world);
}

/** The stage stays built, so a player who logs out comes back to the same fight. */
export function leaveStage(character: Character, world: World): void {
  const { stage } = character;
  remove(stage.heroes, character);
  if (stage.heroes.length === 0) remove(world.occupied, stage);
}

/** A level that the last player walks out of is forgotten: its living enemies start afresh. */
export function travel(character: Character, level: Level, to: Point, world: World): void {
  const from = character.stage;
  leaveStage(character, world);
  if (from.heroes.length === 0 && from.level.id !== level.id) world.stages.delete(from.level.id);
  character.stage = stageOf(level, world);
  placeBody(character.body, to);
  character.safeX = to.x;
  character.safeY = to.y;
  character.protectedSteps = PROTECTION_ON_ARRIVAL_STEPS;
  enterStage(character, world);
}
