// Sets scenes up in a real Game, and plays them through its public methods.
import { expect } from "vitest";
import { LocalGame } from "../../../scripts/playthrough/localGame.ts";
import { hurtCreature, killCreature } from "../../../server/game/combat/hurtCreature.ts";
import { take } from "../../../server/game/inventory/carrying.ts";
import { createItem } from "../../../server/game/inventory/item.ts";
import { strikeHero } from "../../../server/game/life/health.ts";
import { ascentSave, newGameDocument } from "../../../server/game/save.ts";
import { floorUnder } from "../../../server/game/travel/terrain.ts";
import { placeBody } from "../../../shared/movement/body.ts";

export const newDocument = (settings = {}) =>
  newGameDocument({
    seed: "test",
    difficulty: "NORMAL",
    labyrinthSeed: "maze",
    mapSize: 8,
    ...settings,
  });

export const throughJson = (value) => JSON.parse(JSON.stringify(value));

export function open(document, members = ["ann"]) {
  const live = ascentSave.restore(throughJson(document));
  const game = new LocalGame(live, { debug: true });
  for (const member of members) game.join(member);
  return {
    game,
    world: game.world,
    notes: live.notes,
    ann: game.character("ann"),
    bob: game.character("bob"),
  };
}

export function start({ npcsCanBeHurt = false, ...settings } = {}, members = ["ann"]) {
  const scene = open(newDocument(settings), members);
  scene.game.command({ type: "settings", npcsCanBeHurt });
  return scene;
}

export function reload(game) {
  const { online, npcsCanBeHurt } = game.world;
  const scene = open(
    game.capture(),
    online.map(({ id }) => id),
  );
  scene.game.command({ type: "settings", npcsCanBeHurt });
  return scene;
}

/** Opens a new game with some of Ann's sections, and of the world's, replaced. */
export function openWith(character, world = {}) {
  return open({ world: { ...newDocument().world, ...world }, characters: { ann: character } });
}

export const savedAnn = (game) => game.capture().characters.ann;

export function run(game, steps, held = 0, member = "ann") {
  game.hold(member, held);
  for (let step = 0; step < steps; step++) game.step();
  game.hold(member, 0);
}

export function runUntil(game, condition, limit = 1200) {
  for (let step = 0; step < limit; step++) {
    if (condition()) return step;
    game.step();
  }
  throw new Error(`Still waiting after ${limit} steps for ${condition}`);
}

export function act(game, action, member = "ann") {
  const outcome = game.act(member, action);
  expect(outcome, JSON.stringify(action)).toMatchObject({ ok: true });
  return outcome.text;
}

export function expectRefused(game, action, reason, member = "ann") {
  // The scene's own changes are reported first.
  game.tick([], 0);
  const before = game.capture();
  expect(game.tick([{ type: "act", memberId: member, action }], 0)).toEqual({
    outcomes: [{ ok: false, reason: expect.stringMatching(reason) }],
    notices: [],
    checkpoints: [],
    progress: false,
  });
  expect(game.capture()).toEqual(before);
}

/** As if nothing had been heard from the member for a long time. */
export function silence(game, member = "ann") {
  game.stalled.add(member);
  Object.assign(game.character(member).controls, { silent: true, heardStep: -1000 });
}

/** The results of the ticks that `play` makes. */
export function resultsOf(game, play) {
  const results = [];
  game.tick([], 0);
  game.onTick = (result) => results.push(result);
  play();
  game.onTick = undefined;
  return results;
}

export function stand(character, { x, y }) {
  placeBody(character.body, { x, y });
  const floor = floorUnder(character.stage.level.grid, { x, y });
  if (floor) Object.assign(character, { safeX: floor.x, safeY: floor.y });
}

/** Moves to an NPC, door, shrine or enemy, named by its id, in whichever level has it. */
export function goTo(game, id, member = "ann") {
  const character = game.character(member);
  const [level] = id.split(":");
  if (character.stage.level.id !== level) act(game, { type: "tp", level }, member);
  const { doors, npcs, shrines, enemies, stalls } = character.stage.level;
  stand(
    character,
    [...doors, ...npcs, ...shrines, ...enemies, ...stalls].find((spot) => spot.id === id),
  );
}

/** As if the party had been to the palace before. */
export function openExits({ world }) {
  if (!world.lootSeeds.has("level3")) world.lootSeeds = new Map(world.lootSeeds).set("level3", "3");
}

export function useDoor(game, id, member = "ann") {
  openExits(game);
  goTo(game, id, member);
  act(game, { type: "enterDoor", id }, member);
}

export function talkTo(game, id, member = "ann") {
  goTo(game, id, member);
  return act(game, { type: "talk", id }, member);
}

export function give(game, spec, member = "ann") {
  const character = game.character(member);
  take(character, createItem(spec), game.world);
  return character.slots.findLastIndex((item) => item?.kind === spec.kind) + 1;
}

/** Fills every free slot, each with a thing that nothing found stacks onto. */
export function fillBag(game, member = "ann") {
  const character = game.character(member);
  character.slots = character.slots.map((item) => item ?? createItem({ kind: "INERT" }));
}

/** Kills a hero outright, even one whom a friend could have helped up. */
export function kill(game, member = "ann") {
  hit(game, 9999, member);
  if (game.character(member).activity === "downed") act(game, { type: "giveUp" }, member);
}

export const drink = (game, spec) => act(game, { type: "useSlot", slot: give(game, spec) });

export const enemiesOf = ({ stage }) =>
  stage.creatures.filter(({ npc, health }) => !npc && health > 0);

/** A boss falls at once, from anywhere. Any other takes a blow, which an NPC may be safe from. */
export function slay(game, creature, member = "ann") {
  const by = game.character(member);
  if (creature.boss) killCreature(creature, by, game.world);
  else hurtCreature(creature, 99_999, 0, by, game.world);
}

export function hit(game, damage, member = "ann", by = undefined) {
  const character = game.character(member);
  character.protectedSteps = 0;
  strikeHero(character, { damage, by, direction: 1, petrifySteps: 0 }, game.world);
}

export const pickupsOf = ({ stage }) => [...stage.pickups.byKey.values()];

/** Slot by slot, up to the last that holds anything. */
export const carried = ({ slots }) =>
  slots
    .slice(0, slots.findLastIndex(Boolean) + 1)
    .map((item) => item && `${item.quantity} ${item.name}`);

export const dropped = (game) =>
  game.world.droppedLoot.map(({ level, item }) => `${level}: ${item.quantity} ${item.name}`);
