import { Places } from "../../client/bot/navigation/places.ts";
import { createItem, slotsOf } from "../../server/game/inventory/item.ts";
import { ascentSave } from "../../server/game/save.ts";
import type { Character } from "../../server/game/state.ts";
import { travel } from "../../server/game/travel/stages.ts";
import {
  PET_NAMES,
  type PetName,
  WEAPON_KINDS,
  type WeaponKind,
} from "../../shared/content/ids.ts";
import { ITEMS, MAX_TIER, SHIELD_STEPS } from "../../shared/content/items.ts";
import type { Level } from "../../shared/content/levels/level.ts";
import { CHARACTER_FIELDS } from "../../shared/fields.ts";
import { isInArena } from "../../shared/movement/arena.ts";
import { alterBody, Mode } from "../../shared/movement/body.ts";
import { Button } from "../../shared/movement/buttons.ts";
import { type Box, stepsIn, TILE } from "../../shared/movement/units.ts";
import { LocalGame } from "../playthrough/localGame.ts";
import { allArenas } from "./arenas.ts";
import { newDocument } from "./botRun.ts";

const HERO = "camper";
const ATTACKS = Button.attack | Button.special | Button.area;
/** As far as an arrow flies. Places this near an arena are tried too. */
const SNIPING_DISTANCE = 15 * TILE;
const BATCH_STEPS = 15;
/** A camper who has not scratched the boss for this long is not winning. */
const PATIENCE_STEPS = { inside: stepsIn(30), outside: stepsIn(1.5) };

type Place = Places["all"][number];

interface Kit {
  weapon: WeaponKind;
  pet: PetName;
  crouches: boolean;
}

/** A pet or a shield never does its owner harm, so going without is not tried. */
export const EVERY_KIT: readonly Kit[] = WEAPON_KINDS.flatMap((weapon) =>
  PET_NAMES.flatMap((pet) => [false, true].map((crouches) => ({ weapon, pet, crouches }))),
);

const isNear = ({ left, right, top, bottom }: Box, { x, y }: Place) =>
  Math.max(left - x, x - right, top - y, y - bottom) <= SNIPING_DISTANCE;

/** Stands a hero in one place after another, attacking, with every kind of shield up for good. */
export class Camper {
  private readonly game: LocalGame;
  private readonly hero: Character;
  readonly arenas: Level[];

  constructor(seed: string) {
    this.game = new LocalGame(ascentSave.restore(newDocument(seed)));
    this.game.join(HERO);
    this.hero = this.game.character(HERO) as Character;
    this.arenas = allArenas(this.game.world.labyrinthPlan);
  }

  /** Each as `level column,row`. */
  safeSpotsIn(level: Level, kits = EVERY_KIT): { spots: string[]; tried: number } {
    const places = new Places(level.grid).all.filter((place) =>
      isNear(level.grid.arena as Box, place),
    );
    const safe = places.filter((place) => kits.some((kit) => this.winsUnhurt(level, place, kit)));
    return {
      spots: safe.map(({ column, row }) => `${level.id} ${column},${row}`),
      tried: places.length,
    };
  }

  private winsUnhurt(level: Level, place: Place, kit: Kit): boolean {
    const { game, hero } = this;
    const boss = this.setUp(level, place, kit);
    const buttons = ATTACKS | (kit.crouches && place.hasFloor ? Button.down : 0);
    const patience = PATIENCE_STEPS[isInArena(level.grid, place) ? "inside" : "outside"];
    for (let idleSteps = 0; idleSteps < patience; idleSteps += BATCH_STEPS) {
      const { health } = boss;
      hero.body.facing = Math.sign(boss.x - hero.body.x) || 1;
      hero.shieldSteps = hero.ballisticShieldSteps = SHIELD_STEPS;
      hero.shieldHits = CHARACTER_FIELDS.shieldHits.max;
      const step = game.world.clockStep + 1;
      const packet = { number: step & 0xff, viewLagSteps: 0, changes: [{ step, buttons }] };
      game.tick([{ type: "input", memberId: HERO, packet, arrivalStep: step }], BATCH_STEPS);
      if (hero.health < hero.stats.maxHealth) return false;
      if (boss.health === 0) return true;
      if (boss.health < health) idleSteps = 0;
    }
    return false;
  }

  /** The boss is alone, as if its guards had been killed first. */
  private setUp(level: Level, place: Place, { weapon, pet }: Kit) {
    const {
      hero,
      game: { world },
    } = this;
    const enemies = level.enemies.filter(({ boss }) => boss);
    world.killedEnemyIds = new Set();
    world.clearedRooms = new Set();
    world.stages.clear();
    hero.activity = "playing";
    travel(hero, { ...level, enemies, lootSpots: [], shrines: [] }, place, world);
    if (!place.hasFloor) alterBody(hero.body, { mode: Mode.ladder });
    const item = createItem({ kind: weapon, tier: MAX_TIER, quantity: ITEMS[weapon].maxQuantity });
    const boss = hero.stage.boss as NonNullable<typeof hero.stage.boss>;
    Object.assign(hero, {
      health: hero.stats.maxHealth,
      slots: slotsOf([item]),
      pets: [pet],
      activePet: pet,
      petTargetId: boss.id,
    } satisfies Partial<Character>);
    return boss;
  }
}
