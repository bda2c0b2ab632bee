import { expect, test } from "vitest";
import { stallsOf } from "../../../server/game/labyrinth/stalls.ts";
import { canBeTargeted } from "../../../server/game/life/health.ts";
import { lootLeftIn } from "../../../server/game/loot/loot.ts";
import { nextPriceOf } from "../../../server/game/upgrades/upgrades.ts";
import { DIFFICULTY_RULES } from "../../../shared/content/difficulty.ts";
import { STARTING_GOLD, STARTING_KIT } from "../../../shared/content/items.ts";
import { findLevel } from "../../../shared/content/levels/index.ts";
import { NPCS } from "../../../shared/content/npcs.ts";
import { OFFERINGS } from "../../../shared/content/offerings.ts";
import { PETS } from "../../../shared/content/pets.ts";
import { QUESTS } from "../../../shared/content/quests.ts";
import { SHOP_LISTINGS, SPINS } from "../../../shared/content/shop.ts";
import { LIMITS } from "../../../shared/protocol/limits.ts";
import { forSeeds, generatedGame, makeMove, nextMove } from "./generatedPlay.ts";
import { reload } from "./playground.ts";

/** Counts by kind of item. */
class Ledger extends Map {
  add({ kind, quantity = 1 }, sign = 1) {
    this.set(kind, (this.get(kind) ?? 0) + sign * quantity);
    if (this.get(kind) === 0) this.delete(kind);
  }
  addSaved({ weaponType, consumableType, itemType, quantity }, sign = 1) {
    this.add(
      {
        kind: weaponType ?? consumableType ?? (itemType === "CURRENCY" ? "GOLD" : itemType),
        quantity,
      },
      sign,
    );
  }
  gold(quantity) {
    this.add({ kind: "GOLD", quantity });
  }
}

/** Everything on the ground and in every bag, absent players' too, as the save has it. */
function count(ledger, { world, characters }, sign) {
  for (const { item } of world.droppedLoot) ledger.addSaved(item, sign);
  for (const { gold, inventory, shields } of Object.values(characters)) {
    ledger.gold(sign * gold);
    for (const item of [...inventory.items, ...(inventory.stowed ?? [])])
      ledger.addSaved(item, sign);
    ledger.add({ kind: "SHIELD", quantity: Number(shields.shieldHeld) }, sign);
    ledger.add({ kind: "BALLISTIC_SHIELD", quantity: Number(shields.ballisticShieldHeld) }, sign);
  }
}

/** What the tables say that an action, if it is allowed, makes and uses up. */
function termsOf(action, character, world) {
  const price = (quantity) => ({ kind: "GOLD", quantity: -quantity });
  const bought = (listing) => listing && [listing.item, price(listing.price)];
  const item = character.slots[action.slot - 1];
  return {
    buyItem: () => bought(SHOP_LISTINGS[action.slot - 1]),
    buyFromStall: () =>
      bought(stallsOf(character, world).find(({ id }) => id === action.id)?.listing),
    buyPet: () => [price(PETS[action.name].price)],
    buyUpgrade: () => [price(nextPriceOf(character, action.id))],
    makeOffering: () => [price(OFFERINGS[action.id].prices[character[action.id]])],
    sell: () =>
      item && [
        { kind: item.kind, quantity: -item.quantity },
        price(-item.quantity * item.sellPrice),
      ],
    useSlot: () => item?.itemType === "CONSUMABLE" && [{ kind: item.kind, quantity: -1 }],
    raiseShield: () => [
      { kind: character.ballisticShieldHeld ? "BALLISTIC_SHIELD" : "SHIELD", quantity: -1 },
    ],
  }[action.type]?.();
}

function spinTerms({ kind }, text) {
  if (text.includes("free")) return [];
  const { item } = SPINS[kind].prizes.find(({ name }) => text.includes(name));
  return [{ kind: "GOLD", quantity: -SPINS[kind].price }, ...(item ? [item] : [])];
}

/** Level loot taken, rewards claimed, and the kits of characters made and forgotten. */
function explainRegistries(explain, before, after, world) {
  for (const id of after.world.collectedLootIds.slice(before.world.collectedLootIds.length)) {
    const level = findLevel(id.split(":")[0], world.labyrinthPlan);
    const all = lootLeftIn(level, { ...world, collectedLootIds: new Set() });
    const { spec } = all.find(({ spot }) => spot.id === id);
    for (const _finder of world.stages.get(level.id).heroes) explain(spec);
  }
  for (const [id, { questRewardsClaimed }] of Object.entries(after.characters)) {
    const claimed = before.characters[id]?.questRewardsClaimed;
    const quantity = before.world.charactersRemoved < LIMITS.members ? STARTING_GOLD : 0;
    if (!claimed) for (const spec of [...STARTING_KIT, { kind: "GOLD", quantity }]) explain(spec);
    else for (const npc of questRewardsClaimed.slice(claimed.length)) explain(QUESTS[npc].reward);
  }
  for (const [id, { inventory }] of Object.entries(before.characters)) {
    if (id in after.characters) continue;
    for (const { weaponType, quantity, starter } of [
      ...inventory.items,
      ...(inventory.stowed ?? []),
    ]) {
      if (starter) explain({ kind: weaponType, quantity: -quantity });
    }
  }
}

test("in generated play, items and gold come and go only by the rules' own sources and sinks", () => {
  const exercised = new Set();
  forSeeds(10, (seed) => {
    let { game, members, random } = generatedGame(seed);
    for (let turn = 0; turn < 300; turn++) {
      const before = game.capture();
      if (turn % 25 === 0) game = reload(game).game;
      const { world } = game;
      const { level, at, ...move } = nextMove(random, game, members);
      makeMove(game, { member: move.member, level, at });
      const character = game.character(move.member);
      const terms = move.action && character && termsOf(move.action, character, world);
      const living = world.occupied.flatMap(({ creatures }) =>
        creatures.filter(({ health }) => health > 0),
      );
      const unexplained = new Ledger();
      const explain = (spec) => unexplained.add(spec, -1);

      // A dagger can be thrown and spent within one step, so attacks are counted, not shots.
      const hands = () =>
        world.online.map(({ attacksMade, slots, weaponSlot }) => {
          const weapons = [slots[weaponSlot - 1], ...slots].filter(
            (item) => item?.itemType === "WEAPON",
          );
          return { attacksMade, throws: weapons[0]?.kind === "DAGGER" };
        });
      let last = hands();
      let thrownAtMost = 0;
      const shares = new Map();
      const countShares = () => {
        for (const { creatures, heroes } of world.occupied) {
          for (const each of creatures) {
            if (each.health > 0 || shares.has(each)) continue;
            const sharers = each.boss ? world.online : heroes.filter(canBeTargeted);
            shares.set(each, Math.max(1, sharers.length));
          }
        }
      };
      const outcome = makeMove(game, move, () => {
        const now = hands();
        thrownAtMost += now.filter(
          (hand, index) => last[index].throws && hand.attacksMade > last[index].attacksMade,
        ).length;
        last = now;
        countShares();
      });

      const after = game.capture();
      count(unexplained, after, 1);
      count(unexplained, before, -1);
      explainRegistries(explain, before, after, world);
      if (outcome?.ok) {
        exercised.add(move.action.type);
        for (const spec of (move.action.type === "spin"
          ? spinTerms(move.action, outcome.text)
          : terms) || [])
          explain(spec);
      }
      const killed = living.filter(({ health }) => health === 0);
      for (const creature of killed) {
        const { kind, npc } = creature;
        const gold = {
          kind: "GOLD",
          quantity:
            shares.get(creature) * Math.round(kind.gold * DIFFICULTY_RULES[world.difficulty].gold),
        };
        for (const spec of npc ? NPCS[npc].drops : [gold]) explain(spec);
      }
      const thrown = Math.min(thrownAtMost, Math.max(0, -(unexplained.get("DAGGER") ?? 0)));
      explain({ kind: "DAGGER", quantity: -thrown });

      const draws = killed.length * world.online.length;
      // Only a kill has drops that are left to chance: a potion, a boss's two, a snatched one.
      if (killed.length === 0) expect([...unexplained], JSON.stringify(move)).toEqual([]);
      expect([...unexplained.values()].filter((gain) => gain < 0)).toEqual([]);
      expect(unexplained.size).toBeLessThanOrEqual(3 * draws);
      expect(unexplained.get("GOLD") ?? 0).toBeLessThanOrEqual(25 * draws);
    }
  });
  const trades = [
    "buyItem",
    "buyFromStall",
    "buyPet",
    "buyUpgrade",
    "sell",
    "spin",
    "drop",
    "pickUp",
    "useSlot",
    ...["dropGold", "makeOffering", "choosePerks", "goToFriend", "giveUp", "askForLoad", "vote"],
  ];
  expect([...exercised]).toEqual(
    expect.arrayContaining([...trades, "raiseShield", "tryAgain", "respawn", "stopMarker"]),
  );
});
