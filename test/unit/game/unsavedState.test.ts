import { expect, test } from "vitest";
import { Random, randomFrom } from "../../../shared/random.ts";
import { generatedGame, makeMove, nextMove } from "./generatedPlay.ts";
import { enemiesOf, goTo, slay, start, useDoor } from "./playground.ts";

const within = (path, names) => names.split(" ").map((name) => `${path}.${name}`);

/** The state that is not saved, because a load rebuilds it or must not keep it. */
const TRANSIENT = new Set([
  ...within("world", "hooks outbox debug clockStep revision lastProgress occupied online"),
  ...within("character", "id controls stats revision lastProgress livedSteps lastLook"),
  ...within("character", "attacksMade lastAttackKind savedLevelId countedJumps"),
  ...within("character.body", "jumps held revision speedPercent refillPercent penned"),
  ...within(
    "stage",
    "level heroes boss revision awake enemiesLeft sleepRevision pickups shotsFired",
  ),
  ...within("stage.creatures", "id kind npc boss home maxHealth trail tortoiseId"),
  ...within("stage.shots", "serial facts"),
  "world.passages.roundStartStep",
  // Only a daily run has these, and replay.test.ts compares them across reloads.
  ...within("world", "run runLog"),
  // It is stored with the party.
  "world.npcsCanBeHurt",
  "world.ownerId",
  "character.nextCallStep",
  // Only a slot can hold a starting weapon.
  "world.droppedLoot.item.starter",
  // It follows from health, the honours seen and the passage.
  "character.activity",
]);

function otherThan(value) {
  if (value instanceof Random) return randomFrom("other");
  if (typeof value === "number") return value + 1;
  return typeof value === "boolean" ? !value : `${value}?`;
}

/** Finds out which state is saved by changing each value in turn and looking at the save. */
class Survey {
  seen = new Set();
  saved = new Set();

  inspect(game) {
    this.game = game;
    this.save = JSON.stringify(game.capture());
    this.#walk(game.world, "world");
    for (const stage of game.world.stages.values()) this.#walk(stage, "stage");
    for (const { id } of game.world.online) this.#walk(game.character(id) ?? {}, "character");
    return this;
  }

  get unsaved() {
    const covered = [...this.saved, ...TRANSIENT];
    return [...this.seen].filter(
      (path) => !covered.some((other) => `${other}.`.startsWith(`${path}.`)),
    );
  }

  #walk(holder, path) {
    if (holder instanceof Map) {
      for (const [key, value] of [...holder])
        this.#visit(value, path, (next) => holder.set(key, next));
    } else if (holder instanceof Set) {
      for (const value of [...holder]) {
        this.#visit(value, path, (next) =>
          next === value ? holder.delete(otherThan(value)) : holder.add(next),
        );
      }
    } else {
      for (const [key, value] of Object.entries(holder)) {
        const inner = Array.isArray(holder) ? path : `${path}.${key}`;
        if (inner === "world.stages" || inner === "character.stage") continue;
        this.#visit(value, inner, (next) => Reflect.set(holder, key, next));
      }
    }
  }

  #visit(value, path, set) {
    this.seen.add(path);
    if (TRANSIENT.has(path) || value === undefined || value === null) return;
    if (typeof value === "object" && !(value instanceof Random)) this.#walk(value, path);
    else if (!this.saved.has(path)) {
      set(otherThan(value));
      if (this.#saveChanged()) this.saved.add(path);
      set(value);
    }
  }

  #saveChanged() {
    try {
      return JSON.stringify(this.game.capture()) !== this.save;
    } catch {
      // An id that no table has: the capture did read it.
      return true;
    }
  }
}

test("every piece of state is either saved or declared transient", () => {
  const survey = new Survey();
  for (let seed = 0; seed < 5; seed++) {
    const { game, members, random } = generatedGame(seed);
    for (let turn = 0; turn < 300; turn++) {
      makeMove(game, nextMove(random, game, members));
      if (turn % 5 === 0) survey.inspect(game);
    }
  }
  const { game, ann } = start({ npcsCanBeHurt: true }, ["ann", "bob"]);
  slay(
    game,
    ann.stage.creatures.find(({ npc }) => npc === "wizard"),
  );
  useDoor(game, "level1:to-level2", "bob");
  goTo(game, "level3:boss");
  for (const enemy of enemiesOf(ann)) slay(game, enemy);
  survey.inspect(game);

  expect(survey.unsaved).toEqual([]);
  expect([...TRANSIENT].filter((path) => !survey.seen.has(path))).toEqual([]);
});

test("a new field that nobody saves is caught", () => {
  const { game, world, ann } = start();
  Object.assign(world, { weather: "rain" });
  Object.assign(ann, { curses: [{ strength: 2 }] });
  Object.assign(ann.stage.creatures[0], { rage: 0 });
  const { unsaved } = new Survey().inspect(game);
  expect(unsaved).toEqual(
    expect.arrayContaining(["world.weather", "character.curses.strength", "stage.creatures.rage"]),
  );
  expect(unsaved).not.toContain("character.gold");
});
