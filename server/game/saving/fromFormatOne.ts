// A save of format 1 as one of format 2. The document may be damaged or edited anywhere: whatever
// has another shape than expected is left for the restore to mend.
import { BOSSES } from "../../../shared/content/climb.ts";
import { isInArena } from "../../../shared/movement/arena.ts";
import { TILE } from "../../../shared/movement/units.ts";
import type { SaveDocument } from "../../durable/sections/index.ts";

type Loose = Record<string, unknown>;

/** As format 1 spelled them. They must not follow later rewordings. */
const USUAL_NAMES: Loose = {
  SWORD: "Basic Sword",
  BOW: "Basic Bow",
  DAGGER: "Basic Dagger",
  AXE: "Basic Axe",
  HEALTH_POTION: "Health Potion",
  DAMAGE_BUFF: "Damage Potion",
  SPEED_BUFF: "Speed Potion",
  REGENERATION: "Regeneration Potion",
  RESISTANCE: "Resistance Potion",
  UPGRADE_STONE: "Upgrade Stone",
  CURRENCY: "Gold",
  SHIELD: "Shield",
  BALLISTIC_SHIELD: "Ballistic Shield",
};

const objectsIn = (list: unknown): Loose[] =>
  Array.isArray(list) ? list.filter((entry) => typeof entry === "object" && entry !== null) : [];

/** A potion's tier stood only in its name, and every item had its name written out. */
function migrateItem(item: Loose): void {
  const { name, itemType, weaponType, weaponTier, consumableType } = item;
  if (typeof name !== "string") return;
  const isPotion =
    itemType === "CONSUMABLE" && consumableType && consumableType !== "UPGRADE_STONE";
  const namedTier = isPotion ? Number(/\(Tier ([1-9]\d*)\)$/i.exec(name)?.[1] ?? 1) : 1;
  if (namedTier > 1) item.consumableTier = Math.min(namedTier, Number.MAX_SAFE_INTEGER);

  const tier = itemType === "WEAPON" && typeof weaponTier === "number" ? weaponTier : namedTier;
  const kind =
    itemType === "WEAPON" ? weaponType : itemType === "CONSUMABLE" ? consumableType : itemType;
  const usual = typeof kind === "string" ? USUAL_NAMES[kind] : "Keepsake";
  if (name === (tier > 1 ? `${usual} (Tier ${tier})` : usual)) delete item.name;
}

/** The party shared one stock. Each hero keeps it as it stood, so what was sold out still is. */
function shareOutStock({ world, characters }: SaveDocument): void {
  for (const key of ["shopItemSlots", "shopRoomItems"]) {
    if (world[key] !== undefined) {
      for (const character of objectsIn(Object.values(characters))) {
        character[key] = structuredClone(world[key]);
      }
    }
    delete world[key];
  }
}

/** The shape of the Labyrinth seeds that the server drew. */
const DRAWN_SEED = /^[0-9a-f]{8}$/;

/** A boss had other moves, and no arena to keep to. Its wounds stay. */
function migrateBoss(creature: Loose): void {
  const { id, x } = creature;
  if (typeof id !== "string" || !id.endsWith(":boss")) return;
  delete creature.mind;
  const boss = BOSSES.find(({ spawn }) => spawn.id === id);
  if (!boss || typeof x !== "number") return;
  const { level, spawn } = boss;
  if (!isInArena(level.grid, { x: x * TILE, y: spawn.y })) creature.x = spawn.x / TILE;
}

export function fromFormatOne(saved: SaveDocument): SaveDocument {
  // The party's own record has always held this too, and had the last word.
  delete saved.world.npcsCanBeHurt;
  shareOutStock(saved);
  const [labyrinth] = objectsIn([saved.world.labyrinth]);
  if (DRAWN_SEED.test(String(labyrinth?.seed))) saved.world.labyrinthSeedDrawn = true;
  const dropped = objectsIn(saved.world.droppedLoot).map(({ item }) => item);
  const inventories = objectsIn(Object.values(saved.characters).map(({ inventory }) => inventory));
  for (const item of objectsIn([...dropped, ...inventories.flatMap(({ items }) => items)])) {
    migrateItem(item);
  }
  for (const fight of objectsIn(saved.world.fights))
    objectsIn(fight.creatures).forEach(migrateBoss);
  return saved;
}
