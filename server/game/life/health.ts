import { SHIELDED_DAMAGE_PERCENT } from "../../../shared/content/enemies/bossKind.ts";
import { DOWNED } from "../../../shared/content/party.ts";
import { alterBody, knockBack, Mode, placeBody } from "../../../shared/movement/body.ts";
import type { Creature } from "../creatures/creature.ts";
import type { Character, World } from "../state.ts";
import { percentOf, refreshStats } from "../stats.ts";

const TERRAIN_DAMAGE = 10;
const PROTECTION_AFTER_HIT_STEPS = 45;
const KNOCK_SPEED = 34;
const KNOCK_LIFT = 38;
export const KNOCK_STUN_STEPS = 10;

export const canBeTargeted = (character: Character): boolean =>
  character.activity === "playing" && !character.controls.silent;

/** A boss and a hero outside its arena cannot touch each other. */
export const isFoeOf = (creature: Creature | undefined, character: Character): boolean =>
  canBeTargeted(character) && (!creature?.boss || character.body.penned === 1);

/** Blows and shots pass through a dashing hero. */
export const isDodging = ({ body }: Character): boolean => body.mode === Mode.dash;

export function heal(character: Character, amount: number): void {
  character.health = Math.min(character.stats.maxHealth, character.health + amount);
}

/** Returns whether the character was hurt and lives. */
function hurt(character: Character, damage: number, by: Creature | undefined, world: World) {
  if (!canBeTargeted(character) || character.protectedSteps > 0) return false;
  character.protectedSteps = PROTECTION_AFTER_HIT_STEPS;
  const isShielded = world.hooks.blocksHit.some((blocks) => blocks(character, damage, by, world));
  if (isShielded && !by?.boss) return false;
  const through = isShielded ? percentOf(damage, SHIELDED_DAMAGE_PERCENT) : damage;
  const taken = Math.max(1, percentOf(through, character.stats.damageTakenPercent));
  character.health = Math.max(0, character.health - taken);
  if (character.health === 0) fall(character, world);
  return character.health > 0;
}

export function hurtByTerrain(character: Character, world: World): void {
  hurt(character, TERRAIN_DAMAGE, undefined, world);
}

export interface Blow {
  damage: number;
  by: Creature | undefined;
  /** Which way it pushes: 1 is right and -1 is left. */
  direction: number;
  petrifySteps: number;
}

export function strikeHero(character: Character, blow: Blow, world: World): void {
  if (isDodging(character) || !isFoeOf(blow.by, character)) return;
  if (!hurt(character, blow.damage, blow.by, world)) return;
  if (blow.petrifySteps > 0) knockBack(character.body, 0, 0, blow.petrifySteps);
  else knockBack(character.body, blow.direction * KNOCK_SPEED, -KNOCK_LIFT, KNOCK_STUN_STEPS);
}

function fall(character: Character, world: World): void {
  character.activity = "downed";
  character.downedSteps = DOWNED.steps;
  character.protectedSteps = 0;
  placeBody(character.body, { x: character.safeX, y: character.safeY });
  alterBody(character.body, { stunSteps: 0 });
  const { heroes } = character.stage;
  if (heroes.some(canBeTargeted)) return;
  // Nobody in the level is left to help.
  for (const hero of heroes) if (hero.activity === "downed") die(hero, world);
}

export function die(character: Character, world: World): void {
  character.activity = "dead";
  character.downedSteps = 0;
  character.revivedSteps = 0;
  for (const onDeath of world.hooks.onDeath) onDeath(character, world);
  refreshStats(character, world);
}
