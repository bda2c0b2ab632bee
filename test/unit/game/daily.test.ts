import { expect, it } from "vitest";
import { isOver, resultOf } from "../../../server/game/daily/run.ts";
import { dailyDocument } from "../../../server/game/daily/start.ts";
import { LastMinute, playRecording } from "../../../server/game/replay/lastMinute.ts";
import { levelOf, travel } from "../../../server/game/travel/stages.ts";
import { floorLayout } from "../../../shared/content/labyrinth/index.ts";
import {
  act,
  carried,
  enemiesOf,
  expectRefused,
  kill,
  open,
  reload,
  run,
  slay,
  start,
  throughJson,
  useDoor,
} from "./playground.ts";

const begin = (members = ["ann"]) => open(dailyDocument("today"), members);

function enterFight({ game, world, ann }) {
  const door = ann.stage.level.doors.find(({ toLevel }) => levelOf(toLevel, world).enemies.length);
  useDoor(game, door.id);
}

it("begins in a Labyrinth with no way out, and starts the timer at the first door", () => {
  const scene = begin();
  const { game, world, ann } = scene;
  expect(ann.stage.level.id).toBe("labyrinth-1-0_0");
  expect(ann.stage.level.doors.map(({ toLevel }) => toLevel)).not.toContain("level1");
  run(game, 30);
  expect(world.run.startStep).toBeNull();
  enterFight(scene);
  expect(world.run.startStep).toBe(30);
  expect(game.checkpoints).toEqual([]);
});

it("gives the kit once, however often the game is opened", () => {
  const { game, ann } = begin();
  expect(carried(ann).at(-1)).toMatch(/^3 .*Potion/);
  expect(carried(reload(game).ann)).toEqual(carried(ann));
});

it("cannot be debugged, saved by hand, loaded back or tried again", () => {
  const { game } = begin(["ann", "bob"]);
  expect(game.act("ann", { type: "tp", level: "level1" }).ok).toBe(false);
  expect(game.save("ann").ok).toBe(false);
  expect(game.act("ann", { type: "askForLoad", checkpoint: "1" }).ok).toBe(false);
  kill(game);
  expect(game.act("ann", { type: "tryAgain", perks: [] }).ok).toBe(false);
  expectRefused(start().game, { type: "endRun" }, /not a run/);
});

it("raises the fallen when a friend clears a room, and ends when all have fallen", () => {
  const scene = begin(["ann", "bob"]);
  const { game, world, ann, bob } = scene;
  enterFight(scene);
  kill(game, "bob");
  run(game, 6);
  for (const enemy of enemiesOf(ann)) slay(game, enemy);
  run(game, 1);
  expect([bob.activity, bob.stage]).toEqual(["playing", ann.stage]);
  kill(game, "bob");
  kill(game, "ann");
  run(game, 1);
  expect(isOver(world.run)).toBe(true);
  expect(resultOf(world.run)).toEqual({ size: 2, floor: 1, rooms: 1, steps: 7 });
  expectRefused(game, { type: "endRun" }, /is over/);
});

it("goes on while a standing friend is only disconnected, until the fallen end it", () => {
  const { game, world } = begin(["ann", "bob"]);
  kill(game);
  expect(game.act("ann", { type: "endRun" }).ok).toBe(false);
  game.leave("bob");
  run(game, 10);
  expect(isOver(world.run)).toBe(false);
  act(game, { type: "endRun" });
  expect(isOver(world.run)).toBe(true);
});

it("has floors without end, which hurt more, where an ordinary game has three", () => {
  const { game, world, ann } = begin();
  const bossRoom = (floor) =>
    levelOf(`labyrinth-${floor}-${floorLayout(world.labyrinthPlan, floor).bossKey}`, world);
  for (const floor of [3, 4, 12]) {
    expect(bossRoom(floor).doors.map(({ toLevel }) => toLevel)).toContain(
      `labyrinth-${floor + 1}-0_0`,
    );
  }
  const level = levelOf("labyrinth-5-0_0", world);
  travel(ann, level, level.spawn, world);
  run(game, 1);
  const { ann: again, notes } = reload(game);
  expect([again.stage.level.id, again.stats.damageTakenPercent, notes]).toEqual([
    level.id,
    150,
    [],
  ]);
  expect([world.run.floor, ann.stats.damageTakenPercent]).toEqual([5, 150]);
  expect(levelOf("labyrinth-4-0_0", start().world)).toBeUndefined();
});

it("keeps between one and two minutes of any game, which play to the same state", () => {
  const { game } = start();
  const lastMinute = new LastMinute();
  for (let step = 0; step < 8100; step += 3) {
    const packet = {
      number: 0,
      viewLagSteps: 4,
      changes: [{ step: step - 4, buttons: (step / 21) & 0x1f }],
    };
    const commands =
      step % 21 ? [] : [{ type: "input", memberId: "ann", packet, arrivalStep: step + 1 }];
    lastMinute.note(game, commands, 3);
    game.tick(commands);
  }
  const recording = throughJson(lastMinute.recording());
  expect(recording.world.clockStep).toBe(3600);
  expect(playRecording(recording).capture()).toEqual(game.capture());
});
