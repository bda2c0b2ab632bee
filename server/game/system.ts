import type { Door } from "../../shared/content/levels/level.ts";
import type { Deed } from "../../shared/content/quests.ts";
import type { Action, Outcome } from "../../shared/protocol/actions.ts";
import { type Section, sectionsOf } from "../durable/sections/index.ts";
import type { Creature } from "./creatures/creature.ts";
import type { Character, Stage, World } from "./state.ts";
import type { Stats } from "./stats.ts";

export const { worldSection, characterSection } = sectionsOf<World, Character>();

/** The moments at which a system can act. Systems are called in the order of their names. */
interface Moments {
  /** A level is being built. Every pre-level section has been restored. */
  openStage(stage: Stage, world: World): void;
  /** By a door, a respawn or a join. */
  enterStage(character: Character, world: World): void;
  /** After the body has moved. Not while the character is dead, silent or on another screen. */
  stepCharacter(character: Character, world: World): void;
  stepStage(stage: Stage, world: World): void;
  modifyStats(stats: Stats, character: Character, world: World): void;
  /** The first system to return true has stopped the hit. */
  blocksHit(character: Character, damage: number, by: Creature | undefined, world: World): boolean;
  onKill(character: Character, creature: Creature, world: World): void;
  onDeed(character: Character, deed: Deed, amount: number, world: World): void;
  onDoor(character: Character, door: Door, world: World): void;
  onDeath(character: Character, world: World): void;
  onExpel(character: Character, world: World): void;
}

export type Hooks = { readonly [Moment in keyof Moments]: readonly Moments[Moment][] };

/** A handler checks everything first, so that a refusal changes nothing. */
export type ActionHandlers = {
  [Type in Action["type"]]?: (
    character: Character,
    action: Extract<Action, { type: Type }>,
    world: World,
  ) => Outcome;
};

/** One part of the game: what it saves, the actions it answers and the moments it acts at. */
export interface System extends Partial<Moments> {
  sections: readonly Section<World, Character>[];
  /**
   * Its state that is not saved, because a load rebuilds it or must not keep it: paths from
   * `world`, `character` or `stage`, without indices. A test fails on any other unsaved state.
   */
  transient?: readonly string[];
  actions?: ActionHandlers;
}

export function hooksOf(systems: readonly System[]): Hooks {
  const at = <Moment extends keyof Moments>(moment: Moment) =>
    systems.flatMap((system: Partial<Moments>) => system[moment] ?? []) as Moments[Moment][];
  return {
    openStage: at("openStage"),
    enterStage: at("enterStage"),
    stepCharacter: at("stepCharacter"),
    stepStage: at("stepStage"),
    modifyStats: at("modifyStats"),
    blocksHit: at("blocksHit"),
    onKill: at("onKill"),
    onDeed: at("onDeed"),
    onDoor: at("onDoor"),
    onDeath: at("onDeath"),
    onExpel: at("onExpel"),
  };
}

export function recordDeed(character: Character, deed: Deed, amount: number, world: World): void {
  for (const onDeed of world.hooks.onDeed) onDeed(character, deed, amount, world);
}

export const accept = (text?: string): Outcome => (text ? { ok: true, text } : { ok: true });
export const refuse = (reason: string): Outcome => ({ ok: false, reason });
