// Random but seeded play by one to four players, thick with fights, trades, doors and deaths.

import fc from "fast-check";
import {
  DIFFICULTIES,
  NPC_KINDS,
  PERK_IDS,
  PET_NAMES,
  SPIN_KINDS,
  UPGRADE_IDS,
} from "../../../shared/content/ids.ts";
import { SLOT_COUNT } from "../../../shared/content/items.ts";
import { floorLayout, labyrinthRoomId } from "../../../shared/content/labyrinth/index.ts";
import { LEVELS } from "../../../shared/content/levels/index.ts";
import { NPCS } from "../../../shared/content/npcs.ts";
import { OFFERING_IDS } from "../../../shared/content/offerings.ts";
import { ALL_BUTTONS, Button } from "../../../shared/movement/buttons.ts";
import { randomFrom } from "../../../shared/random.ts";
import { hit, newDocument, open, openExits, pickupsOf, stand } from "./playground.ts";

/** A failure prints the seed that replays it. */
export const forSeeds = (numRuns, check) =>
  fc.assert(fc.property(fc.nat(), check), {
    numRuns,
    seed: 2027,
    endOnFailure: true,
  });

/** A game whose players can afford and have unlocked everything. */
export function generatedGame(seed) {
  const random = randomFrom(seed, "set-up");
  const members = ["ann", "bob", "cy", "di"].slice(0, random.int(1, 4));
  const settings = {
    seed: String(seed),
    difficulty: random.pick(DIFFICULTIES),
  };
  const npcsCanBeHurt = random.chance(0.3);
  const document = newDocument(settings);
  const shrine = LEVELS[0].shrines[0].id;
  document.world.litShrineIds = [shrine];
  for (const member of members) {
    const active = random.shuffled(PERK_IDS).slice(0, 2);
    const perks = PERK_IDS.map((id) => ({ id, unlocked: random.chance(0.7), active: false }));
    for (const perk of perks) perk.active = perk.unlocked && active.includes(perk.id);
    document.characters[member] = {
      gold: 600,
      health: random.int(5, 100),
      perks,
      lastShrineId: random.pick([shrine, null]),
    };
  }
  const { game } = open(document, members);
  game.command({ type: "settings", npcsCanBeHurt });
  if (seed % 2 === 0) openExits(game);
  return { game, members, random: randomFrom(seed, "play") };
}

function playingMoves(random, character, world) {
  const { level, creatures } = character.stage;
  const slot = random.int(1, random.pick([5, SLOT_COUNT]));
  const near = (spots, action) => {
    const spot = spots.length > 0 ? random.pick(spots) : level.spawn;
    return { at: spot, action: action?.(spot.id ?? spot.key ?? "nothing") };
  };
  const atHermes = (action) => ({
    level: "level1",
    at: LEVELS[0].npcs.find(({ kind }) => kind === "hermes"),
    action,
  });
  const floor = random.int(1, 3);
  const rooms = [...floorLayout(world.labyrinthPlan, floor).rooms];
  const [key] = random.chance(0.5)
    ? rooms.find(([, { role }]) => role === "shop")
    : random.pick(rooms);
  const npc = NPCS[random.pick(NPC_KINDS)].id;
  const home = LEVELS.find(({ id }) => npc.startsWith(id));
  const living = creatures.filter(({ health }) => health > 0).map(({ home }) => home);
  return [
    [10, near(living)],
    [character.stage.boss ? 6 : 0, { at: character.stage.boss?.home }],
    [4, near(pickupsOf(character), (id) => ({ type: "pickUp", id }))],
    [4, near(level.doors, (id) => ({ type: "enterDoor", id }))],
    [level.stalls.length * 2, near(level.stalls, (id) => ({ type: "buyFromStall", id }))],
    [2, near(level.shrines, () => ({ type: "makeOffering", id: random.pick(OFFERING_IDS) }))],
    [1, near(level.shrines, () => ({ type: "choosePerks", perks: [random.pick(PERK_IDS)] }))],
    [3, { action: { type: "goToFriend", memberId: random.pick(world.online).id } }],
    [1, { action: { type: "dropGold", quantity: random.int(1, 40) } }],
    [1, { action: { type: "askForLoad", checkpoint: "1" } }],
    [world.vote ? 3 : 0, { action: { type: "vote", agrees: random.chance(0.5) } }],
    [1, { blow: 9999 }],
    [1, near(level.shrines)],
    [2, { level: random.pick(LEVELS).id }],
    [1, { level: labyrinthRoomId(floor, key) }],
    [
      3,
      {
        level: home.id,
        at: home.npcs.find(({ id }) => id === npc),
        action: { type: "talk", id: npc },
      },
    ],
    [1, atHermes({ type: "buyItem", slot: random.int(1, 10) })],
    [1, atHermes({ type: "sell", slot })],
    [1, atHermes({ type: "spin", kind: random.pick(SPIN_KINDS) })],
    [1, atHermes({ type: "buyPet", name: random.pick(PET_NAMES) })],
    [1, { action: { type: "choosePet", name: random.pick(PET_NAMES) } }],
    [2, { action: { type: "buyUpgrade", id: random.pick(UPGRADE_IDS) } }],
    [5, { action: { type: "useSlot", slot } }],
    [1, { action: { type: "selectSlot", slot } }],
    [3, { action: { type: "drop", slot, quantity: random.pick([1, undefined]) } }],
    [1, { action: { type: "raiseShield" } }],
    [1, { action: { type: "freezeTime" } }],
  ];
}

function movesFor(random, character, world) {
  if (character.activity === "playing") return playingMoves(random, character, world);
  const actions = {
    dead: [
      { type: "respawn" },
      { type: "tryAgain", perks: random.shuffled(PERK_IDS).slice(0, random.int(0, 2)) },
    ],
    downed: [{ type: "giveUp" }],
    won: [{ type: "leaveWinScreen" }],
    passage: [
      { type: "endCutscene" },
      ...Array(4).fill({ type: "stopMarker", step: world.clockStep + random.int(0, 18) }),
    ],
  };
  return actions[character.activity].map((action) => [
    action.type === "giveUp" ? 3 : 8,
    { action },
  ]);
}

/** Plain data, so that the same move can be made in two games. */
export function nextMove(random, game, members) {
  const member = random.pick(members);
  const character = game.world.online.find(({ id }) => id === member);
  if (!character) return { member, presence: random.chance(0.9) ? "join" : "expel" };
  const buttons = members.map(
    () =>
      (random.int(0, ALL_BUTTONS) & random.int(0, ALL_BUTTONS)) |
      (random.chance(0.6) ? Button.attack : 0),
  );
  const choices = [
    ...movesFor(random, character, game.world),
    [1, { presence: random.chance(0.85) ? "leave" : "expel" }],
    [
      28,
      {
        steps: random.int(1, 90),
        buttons: Object.fromEntries(members.map((id, index) => [id, buttons[index]])),
      },
    ],
  ];
  return { member, ...random.weighted(choices.map(([weight, move]) => ({ weight, move }))).move };
}

/** `afterStep` runs after each step of a move that takes time. */
export function makeMove(
  game,
  { member, presence, steps = 0, buttons, level, at, blow, action },
  afterStep = () => {},
) {
  if (presence) game[presence](member);
  if (level && game.character(member).stage.level.id !== level)
    game.act(member, { type: "tp", level });
  if (at) stand(game.character(member), at);
  if (blow) {
    hit(game, blow, member);
    game.tick([], 0);
  }
  for (let step = 0; step < steps; step++) {
    for (const { id } of game.world.online) game.hold(id, buttons[id]);
    game.step();
    afterStep();
  }
  return action && game.act(member, { ...action, once: nextActionId(game, member) });
}

/** It follows from the save, so that a game and its reloaded twin are sent the same. */
function nextActionId({ world }, member) {
  const last = [...(world.receipts.get(member)?.keys() ?? ["a0"])].at(-1);
  return `a${Number(last.slice(1)) + 1}`;
}
