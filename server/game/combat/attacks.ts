import { z } from "zod";
import {
  AREA_ATTACK,
  atTier,
  FISTS,
  isWeapon,
  SPECIAL_ATTACK,
  WEAPONS,
  type Weapon,
} from "../../../shared/content/items.ts";
import {
  AIM_RANGE,
  fanRadians,
  isAhead,
  muzzleOf,
  noWallBetween,
} from "../../../shared/movement/aim.ts";
import { heightOf } from "../../../shared/movement/body.ts";
import { Button } from "../../../shared/movement/buttons.ts";
import { distanceBetween, PIXEL, TILE } from "../../../shared/movement/units.ts";
import { type Box, type Creature, middleOf, overlaps } from "../creatures/creature.ts";
import { takeOut, weaponInHand } from "../inventory/carrying.ts";
import type { Item } from "../inventory/item.ts";
import { savedSecondsAsSteps, secondsOf } from "../savedValues.ts";
import type { Character, World } from "../state.ts";
import { percentOf } from "../stats.ts";
import { characterSection, type System } from "../system.ts";
import { learn } from "../tutorial/tutorial.ts";
import { canBeHurt, hurtCreature } from "./hurtCreature.ts";
import { fireAt } from "./shots.ts";

declare module "../state.ts" {
  interface Character {
    attackCooldownSteps: number;
    specialCooldownSteps: number;
    areaCooldownSteps: number;
    /** For the animation: how many it has made, and the button of the last. */
    attacksMade: number;
    lastAttackButton: number;
  }
}

const ATTACK_BUTTONS = Button.attack | Button.special | Button.area;
const SWING_BEHIND = 6 * PIXEL;
const SWING_HEIGHT = 36 * PIXEL;
const HEAVY_PUSH = 70;

const rulesOf = (item: Item | undefined): Weapon =>
  item && isWeapon(item.kind) ? WEAPONS[item.kind] : FISTS;

export function attackIntervalOf(character: Character): number {
  const item = weaponInHand(character);
  return percentOf(
    atTier(rulesOf(item).intervalSteps, item?.tier ?? 1),
    character.stats.attackIntervalPercent,
  );
}

/** A bow or a dagger adds nothing to a swing: its damage is in its shots. */
function swingDamageOf(character: Character): number {
  const item = weaponInHand(character);
  const { attack, damagePercent } = character.stats;
  return percentOf(attack + (item && !rulesOf(item).shoots ? item.damage : 0), damagePercent);
}

function swingBox({ body }: Character, reach: number): Box {
  const { x, y, facing } = body;
  const left = x - (facing < 0 ? reach : SWING_BEHIND);
  return { left, right: left + reach + SWING_BEHIND, top: y - SWING_HEIGHT, bottom: y + 4 * PIXEL };
}

/** Nearest first. Nothing is hit through a wall. */
function creaturesIn(box: Box, { body, stage, controls }: Character, world: World): Creature[] {
  const chestY = body.y - heightOf(body) / 2;
  return stage.awake
    .filter(
      (creature) =>
        overlaps(creature, box, controls.viewLagSteps) &&
        canBeHurt(creature, world) &&
        noWallBetween(stage.level.grid, body.x, chestY, creature.x, middleOf(creature).y),
    )
    .sort((a, b) => distanceBetween(body, a) - distanceBetween(body, b));
}

function strike(
  character: Character,
  targets: Creature[],
  factor: number,
  push: number,
  world: World,
) {
  const { x, facing } = character.body;
  const damage = swingDamageOf(character) * factor;
  for (const target of targets) {
    hurtCreature(target, damage, (Math.sign(target.x - x) || facing) * push, character, world);
  }
}

/** Shots go to the nearest enemy ahead. */
function shoot(
  character: Character,
  item: Item,
  shoots: NonNullable<Weapon["shoots"]>,
  world: World,
) {
  const { body, stage, stats } = character;
  const from = muzzleOf(body);
  const ahead = {
    ...swingBox(character, AIM_RANGE),
    top: body.y - AIM_RANGE,
    bottom: body.y + AIM_RANGE,
  };
  const target = creaturesIn(ahead, character, world).find(
    (creature) => !creature.npc && isAhead(body, creature),
  );
  const to = target ? middleOf(target) : { x: from.x + body.facing, y: from.y };
  const load = {
    kind: shoots.shot,
    damage: percentOf(item.damage, stats.damagePercent),
    by: character.id,
    hostile: false,
  };
  const count = atTier(shoots.count, item.tier);
  for (let index = 0; index < count; index++) {
    fireAt(stage, load, from, to, fanRadians(index, count));
  }
  if (shoots.usedUp) takeOut(character, item, 1, world);
}

function basicAttack(character: Character, world: World): void {
  const item = weaponInHand(character);
  const { reach, knockback, shoots } = rulesOf(item);
  character.attackCooldownSteps = attackIntervalOf(character);
  const box = swingBox(character, atTier(reach, item?.tier ?? 1));
  strike(character, creaturesIn(box, character, world), 1, knockback, world);
  if (item && shoots) shoot(character, item, shoots, world);
  learn(character, "attack", world);
}

function specialAttack(character: Character, world: World): void {
  const { reach, multiplier, cooldownSteps } = SPECIAL_ATTACK;
  character.specialCooldownSteps = cooldownSteps;
  character.revision++;
  const nearest = creaturesIn(swingBox(character, reach), character, world).slice(0, 1);
  strike(character, nearest, multiplier, HEAVY_PUSH, world);
}

function areaAttack(character: Character, world: World): void {
  const { reach, multiplier, cooldownSteps } = AREA_ATTACK;
  const { x, y } = character.body;
  character.areaCooldownSteps = cooldownSteps;
  character.revision++;
  const box = {
    left: x - reach,
    right: x + reach,
    top: y - reach - TILE / 2,
    bottom: y + reach - TILE / 2,
  };
  strike(character, creaturesIn(box, character, world), multiplier, HEAVY_PUSH, world);
}

function attack(character: Character, buttons: number, world: World): void {
  if (buttons & Button.special && character.specialCooldownSteps === 0) {
    character.lastAttackButton = Button.special;
    specialAttack(character, world);
  } else if (buttons & Button.area && character.areaCooldownSteps === 0) {
    character.lastAttackButton = Button.area;
    areaAttack(character, world);
  } else if (buttons & Button.attack && character.attackCooldownSteps === 0) {
    character.lastAttackButton = Button.attack;
    basicAttack(character, world);
  } else return;
  character.attacksMade++;
}

export const attacks: System = {
  transient: ["character.attacksMade", "character.lastAttackButton"],
  sections: [
    characterSection({
      key: "cooldowns",
      phase: "pre-level",
      schema: z.object({
        attackSeconds: savedSecondsAsSteps(60),
        specialSeconds: savedSecondsAsSteps(SPECIAL_ATTACK.cooldownSteps),
        areaSeconds: savedSecondsAsSteps(AREA_ATTACK.cooldownSteps),
      }),
      fresh(character) {
        character.attackCooldownSteps = 0;
        character.specialCooldownSteps = 0;
        character.areaCooldownSteps = 0;
        character.attacksMade = 0;
        character.lastAttackButton = Button.attack;
      },
      capture: (character) => ({
        attackSeconds: secondsOf(character.attackCooldownSteps),
        specialSeconds: secondsOf(character.specialCooldownSteps),
        areaSeconds: secondsOf(character.areaCooldownSteps),
      }),
      restore(character, steps) {
        character.attackCooldownSteps = steps.attackSeconds;
        character.specialCooldownSteps = steps.specialSeconds;
        character.areaCooldownSteps = steps.areaSeconds;
      },
    }),
  ],

  stepCharacter(character, world) {
    const buttons = (character.controls.held | character.controls.pressed) & ATTACK_BUTTONS;
    const cooling =
      character.attackCooldownSteps | character.specialCooldownSteps | character.areaCooldownSteps;
    if (!buttons && !cooling) return;
    if (character.attackCooldownSteps > 0) character.attackCooldownSteps--;
    if (character.specialCooldownSteps > 0) character.specialCooldownSteps--;
    if (character.areaCooldownSteps > 0) character.areaCooldownSteps--;
    if (buttons && character.body.stunSteps === 0) attack(character, buttons, world);
  },
};
