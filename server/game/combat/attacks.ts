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
  aimBox,
  aimShots,
  boxAround,
  chooseAttack,
  inSight,
  muzzleOf,
  swingBox,
} from "../../../shared/movement/aim.ts";
import { Button } from "../../../shared/movement/buttons.ts";
import { type Box, TILE } from "../../../shared/movement/units.ts";
import { AttackKind } from "../../../shared/protocol/state/stage.ts";
import { type Creature, overlaps } from "../creatures/creature.ts";
import { takeOut, weaponInHand } from "../inventory/carrying.ts";
import type { Item } from "../inventory/item.ts";
import { savedSecondsAsSteps, secondsOf } from "../savedValues.ts";
import { characterSection } from "../saving/sections.ts";
import type { Character, World } from "../state.ts";
import { percentOf } from "../stats.ts";
import type { System } from "../system.ts";
import { learn } from "../tutorial/tutorial.ts";
import { canBeHurt, hurtCreature } from "./hurtCreature.ts";
import { fire } from "./shots.ts";

const ATTACK_BUTTONS = Button.attack | Button.special | Button.area;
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

const hurtableIn = (box: Box, character: Character, world: World) =>
  character.stage.awake.filter(
    (each) =>
      overlaps(each, box, character.controls.viewLagSteps) && canBeHurt(each, character, world),
  );

/** Nearest first. Nothing is hit through a wall. */
const creaturesIn = (box: Box, character: Character, world: World) =>
  inSight(character.body, character.stage.level.grid, hurtableIn(box, character, world));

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

function shoot(
  character: Character,
  item: Item,
  shoots: NonNullable<Weapon["shoots"]>,
  world: World,
) {
  const { body, stage, stats } = character;
  const enemies = hurtableIn(aimBox(body), character, world).filter(({ npc }) => !npc);
  const load = {
    kind: shoots.shot,
    damage: percentOf(item.damage, stats.damagePercent),
    by: character.id,
    hostile: false,
  };
  const count = atTier(shoots.count, item.tier);
  for (const heading of aimShots(body, stage.level.grid, enemies, count)) {
    fire(stage, load, muzzleOf(body), heading);
  }
  if (shoots.usedUp) takeOut(character, item, 1);
}

function basicAttack(character: Character, world: World): void {
  const item = weaponInHand(character);
  const { reach, knockback, shoots } = rulesOf(item);
  character.attackCooldownSteps = attackIntervalOf(character);
  const box = swingBox(character.body, atTier(reach, item?.tier ?? 1));
  strike(character, creaturesIn(box, character, world), 1, knockback, world);
  if (item && shoots) shoot(character, item, shoots, world);
  learn(character, "attack");
}

function specialAttack(character: Character, world: World): void {
  const { reach, multiplier, cooldownSteps } = SPECIAL_ATTACK;
  character.specialCooldownSteps = cooldownSteps;
  const nearest = creaturesIn(swingBox(character.body, reach), character, world).slice(0, 1);
  strike(character, nearest, multiplier, HEAVY_PUSH, world);
}

function areaAttack(character: Character, world: World): void {
  const { reach, multiplier, cooldownSteps } = AREA_ATTACK;
  const { x, y } = character.body;
  character.areaCooldownSteps = cooldownSteps;
  const box = boxAround(x, y - TILE / 2, reach);
  strike(character, creaturesIn(box, character, world), multiplier, HEAVY_PUSH, world);
}

function attack(character: Character, buttons: number, world: World): void {
  const { attackCooldownSteps, specialCooldownSteps, areaCooldownSteps } = character;
  const kind = chooseAttack(buttons, attackCooldownSteps, specialCooldownSteps, areaCooldownSteps);
  if (kind === undefined) return;
  if (kind === AttackKind.special) specialAttack(character, world);
  else if (kind === AttackKind.area) areaAttack(character, world);
  else basicAttack(character, world);
  character.lastAttackKind = kind;
  character.attacksMade++;
}

export const attacks = {
  sections: [
    characterSection({
      key: "cooldowns",
      progress: [],
      volatile: true,
      schema: z.object({
        attackSeconds: savedSecondsAsSteps(60),
        specialSeconds: savedSecondsAsSteps(SPECIAL_ATTACK.cooldownSteps),
        areaSeconds: savedSecondsAsSteps(AREA_ATTACK.cooldownSteps),
      }),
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
    if (buttons && character.body.stunSteps === 0) attack(character, buttons, world);
  },
} satisfies System;
