import { expect, test } from "vitest";
import { Mirror } from "../../../server/room/mirror/index.ts";
import { PIXEL } from "../../../shared/movement/units.ts";
import { motionX, motionY } from "../../../shared/protocol/motion.ts";
import { GameState, MemberState } from "../../../shared/protocol/state/game.ts";
import { forSeeds, generatedGame, makeMove, nextMove } from "./generatedPlay.ts";
import { drink, enemiesOf, open, pickupsOf, run, slay, start, useDoor } from "./playground.ts";

function mirrorOf(members) {
  const state = new GameState();
  for (const id of members) state.members.set(id, new MemberState());
  return { state, mirror: new Mirror(state) };
}

const shownAt = ({ motion }) => [motionX(motion) / PIXEL, motionY(motion) / PIXEL].join();
const placeOf = ({ x, y }) => [Math.floor(x / PIXEL), Math.floor(y / PIXEL)].join();
const listed = (things, describe) =>
  Array.from(things, (thing) => describe(thing).join(" ")).sort();
const living = (things) => [...things].filter(({ health }) => health > 0);

function expectEqualToRules(state, { world }) {
  expect([...state.stages.keys()].sort()).toEqual(world.occupied.map(({ level }) => level.id));
  expect([...state.sheets.keys()].sort()).toEqual(world.online.map(({ id }) => id));
  for (const stage of world.occupied) {
    const { heroes, enemies, npcs, shots, pickups } = state.stages.get(stage.level.id);
    expect([
      listed(heroes, ([id, hero]) => [id, shownAt(hero), hero.pet]),
      listed(living([...enemies.values(), ...npcs.values()]), (each) => [
        each.kind,
        shownAt(each),
        each.health,
        each.phase ?? 0,
      ]),
      listed(shots.values(), (shot) => [shot.kind, shownAt(shot)]),
      listed(pickups, ([key, each]) => [key, each.kind, each.quantity, shownAt(each)]),
    ]).toEqual([
      listed(stage.heroes, ({ id, body, activePet }) => [id, placeOf(body), activePet]),
      listed(living(stage.creatures), (each) => [
        each.kind.id,
        placeOf(each),
        each.health,
        each.phase,
      ]),
      listed(stage.shots, (shot) => [shot.kind, placeOf(shot)]),
      listed(pickupsOf({ stage }), (each) => [
        each.key,
        each.item?.kind ?? "TORTOISE",
        each.item?.quantity ?? 1,
        placeOf(each),
      ]),
    ]);
  }
  for (const { id, health, activity, gold, score, slots } of world.online) {
    expect(state.members.get(id).toJSON()).toMatchObject({ health, activity });
    const items = slots.map((item) => ({ kind: item?.kind ?? "", quantity: item?.quantity ?? 0 }));
    expect(state.sheets.get(id).toJSON()).toMatchObject({ gold, score, slots: items });
  }
}

/** What a client knows now, with every timer counted down to the same step. */
function knowledgeOf(state, step) {
  const sheets = Array.from(state.sheets, ([id, sheet]) => {
    const { asOfStep, effects, ...rest } = sheet.toJSON();
    const left = (steps) => Math.max(0, steps - (step - asOfStep));
    for (const name of ["special", "area", "freeze"])
      rest[`${name}CooldownSteps`] = left(rest[`${name}CooldownSteps`]);
    return [
      id,
      rest,
      effects.map((effect) => ({ ...effect, remainingSteps: left(effect.remainingSteps) })),
    ];
  });
  const stages = Array.from(state.stages, ([id, stage]) => {
    // Tracks and moves are how places travel, and depend on what was sent before.
    const json = JSON.stringify(stage, (key, value) => (key === "track" ? undefined : value));
    const { shots, enemies, npcs, moves, ...rest } = JSON.parse(json);
    return [id, rest, listed(living(Object.values(enemies)), Object.values)];
  });
  return [state.world.toJSON(), sheets.sort(), stages.sort()];
}

test("in generated play, through rollbacks, the schema always equals the rules", () => {
  forSeeds(6, (seed) => {
    let { game, members, random } = generatedGame(seed);
    const { state, mirror } = mirrorOf(members);
    let checkpoint = game.capture();
    let clock = 0;
    for (let turn = 1; turn <= 200; turn++) {
      if (turn % 70 === 0)
        game = open(
          checkpoint,
          game.world.online.map(({ id }) => id),
        ).game;
      if (turn % 50 === 0) checkpoint = game.capture();
      makeMove(
        game,
        nextMove(random, game, members),
        () => ++clock % 3 === 0 && mirror.update(game, clock),
      );
      mirror.update(game, clock);
      mirror.settle();
      expectEqualToRules(state, game);

      // A mirror that starts now skips nothing, so it shows any change that the other missed.
      const fresh = mirrorOf(members);
      fresh.mirror.update(game, clock);
      expect(knowledgeOf(state, clock)).toEqual(knowledgeOf(fresh.state, clock));
    }
  });
});

test("a player who stands still, with a potion running, causes no write to their sheet", () => {
  const { game } = start();
  const { state, mirror } = mirrorOf(["ann"]);
  drink(game, { kind: "SPEED_BUFF" });
  mirror.update(game, 0);
  run(game, 90);
  mirror.update(game, 90);
  expect(state.sheets.get("ann").asOfStep).toBe(0);
});

test("a timer on the sheet does not run down during a pause", () => {
  const { game, ann } = start();
  const { state, mirror } = mirrorOf(["ann"]);
  drink(game, { kind: "SPEED_BUFF" });
  mirror.update(game, 0);
  mirror.update(game, 300);
  const { asOfStep, effects } = state.sheets.get("ann");
  expect([asOfStep, effects[0].remainingSteps]).toEqual([300, ann.buffs[0].remainingSteps]);
});

test("a killed enemy is seen at zero health before it goes", () => {
  const { game, ann } = start();
  const { state, mirror } = mirrorOf(["ann"]);
  mirror.update(game, 0);
  const { enemies } = state.stages.get("level1");
  const count = enemies.size;
  slay(game, enemiesOf(ann)[0]);
  mirror.update(game, 3);
  expect([enemies.size, living(enemies.values()).length]).toEqual([count, count - 1]);
  for (let tick = 0; tick < 10; tick++) mirror.update(game, 3);
  expect(enemies.size).toBe(count - 1);
});

test("a member in the Cyclops passage has a sheet and no hero", () => {
  const { game } = start({}, ["ann", "bob"]);
  const { state, mirror } = mirrorOf(["ann", "bob"]);
  mirror.update(game, 0);
  useDoor(game, "level1:to-level2");
  mirror.update(game, 3);
  expect(state.sheets.get("ann").passage.scene).toBe("cutscene");
  expect(state.members.get("ann").activity).toBe("passage");
  expect(Array.from(state.stages.values(), ({ heroes }) => [...heroes.keys()])).toEqual([["bob"]]);
});
