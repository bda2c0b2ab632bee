// The engine skips a section whose revision is the same, and the room holds back only a tick with
// progress. A rule that changed something unnoticed would lose it in a crash, so it fails here.

import { expect, test } from "vitest";
import { SECTIONS } from "../../../server/game/saving/allSections.ts";
import { NPCS } from "../../../shared/content/npcs.ts";
import { isInZone, PASSAGE_COVERS } from "../../../shared/content/passage.ts";
import { QUESTS } from "../../../shared/content/quests.ts";
import { Button } from "../../../shared/movement/buttons.ts";
import { forSeeds, generatedGame, makeMove, nextMove } from "./generatedPlay.ts";
import {
  enemiesOf,
  give,
  goTo,
  hit,
  openExits,
  resultsOf,
  run,
  runUntil,
  slay,
  start,
  talkTo,
} from "./playground.ts";

/** Position, health and timers: whole sections, and fields of the others. */
const MINOR = new Set([
  ...["position", "stamina", "droppedAtX", "fights", "health", "targetId"],
  ...["playSeconds", "cooldowns", "freezeCooldownSeconds", "cooldownSeconds", "remainingSeconds"],
  ...["regenRemainingSeconds", "shieldRemainingMillis", "ballisticShieldRemainingMillis"],
  ...["revivedSeconds", "protectedSeconds"],
  // A jump counts only for a quest; see the last test.
  "questJumps",
]);
const withoutMinor = (key, value) => (MINOR.has(key) ? undefined : value);

/** Looks at every section after every tick. */
function audit(game) {
  const last = new Map();
  const [faults, changed] = [new Set(), new Set()];
  const look = ({ progress }) => {
    for (const section of SECTIONS) {
      const { key, scope, capture, revision } = section;
      const characters = game.world.online.flatMap(({ id }) => game.character(id) ?? []);
      for (const holder of scope === "world" ? [game.world] : characters) {
        const captured = capture(holder, game.world);
        const name = `${holder.id} ${key}`;
        const [was, text] = [last.get(name), JSON.stringify(captured)];
        const major =
          text === was?.text ? was.major : JSON.stringify({ [key]: captured }, withoutMinor);
        const is = { text, major, revision: revision?.(holder, game.world) };
        last.set(name, is);
        if (!was || was.text === text) continue;
        changed.add(key);
        if (revision && was.revision === is.revision) faults.add(`${key} kept its revision`);
        if (was.major !== major && !progress) faults.add(`${key} changed without progress`);
      }
    }
  };
  look(game.tick([], 0));
  game.onTick = look;
  return { faults, changed };
}

test("in generated play, every change has a new revision, and all but the minor ones are progress", () => {
  const reached = new Set();
  const check = ({ faults, changed }) => {
    expect([...faults]).toEqual([]);
    for (const key of changed) reached.add(key);
  };
  forSeeds(6, (seed) => {
    const { game, members, random } = generatedGame(seed);
    const findings = audit(game);
    for (let turn = 0; turn < 300; turn++) {
      const move = nextMove(random, game, members);
      makeMove(game, { ...move, steps: move.steps && Math.ceil(move.steps / 3) });
    }
    check(findings);
  });

  // What generated play is too short for. Each deed has a tick to itself, so none hides another.
  const { game, ann } = start({ npcsCanBeHurt: true });
  const findings = audit(game);
  const kill = (creature) => {
    slay(game, creature);
    game.tick([], 0);
  };
  const act = (action) => game.act("ann", action);
  kill(ann.stage.creatures.find(({ npc }) => npc === "wizard"));
  goTo(game, "level1:gate-shrine");
  run(game, 1);
  hit(game, 999);
  game.tick([], 0);
  ann.gold = 999;
  act({ type: "respawn" });
  for (const id of ["vigour", "might"]) act({ type: "makeOffering", id });
  for (const kind of ["SWORD", "BOW"]) give(game, { kind, tier: 2 });
  run(game, 60);
  goTo(game, "level1:hermes");
  act({ type: "buyItem", slot: 1 });
  act({ type: "tp", level: "labyrinth-1-0_0" });
  openExits(game);
  goTo(game, "level1:to-level2");
  act({ type: "enterDoor", id: "level1:to-level2" });
  act({ type: "endCutscene" });
  for (let cover = 0; cover < PASSAGE_COVERS; cover++) {
    const { roundStartStep } = game.world.passages.get("ann");
    runUntil(game, () => isInZone(cover, game.world.clockStep - roundStartStep));
    act({ type: "stopMarker", step: game.world.clockStep });
  }
  goTo(game, "level3:boss");
  for (const enemy of enemiesOf(game.character("ann"))) slay(game, enemy);
  act({ type: "leaveWinScreen" });
  check(findings);

  const unreached = SECTIONS.map(({ key }) => key).filter((key) => !reached.has(key));
  expect(unreached).toEqual(["difficulty", "labyrinthSeedDrawn", "run", "runLog"]);
});

test("a value that is changed in place is caught", () => {
  const { game, ann } = start();
  const { faults } = audit(game);
  ann.slots[0] = undefined;
  game.tick([]);
  expect([...faults]).toEqual([
    "inventory kept its revision",
    "inventory changed without progress",
  ]);
});

test("only sections that hold places, health or timers go without a revision", () => {
  const { world, characters } = start().game.capture();
  const everyCommit = SECTIONS.filter(({ revision }) => !revision).map(({ key }) => key);
  const saved = { ...world, ...characters.ann };
  for (const key of everyCommit) {
    const isTimed = /Seconds|Millis|questJumps/.test(JSON.stringify(saved[key]));
    expect(
      isTimed || MINOR.has(key) || ["buffs", "upgrades", "downed", "runLog"].includes(key),
      key,
    ).toBe(true);
  }
});

test("running and jumping are progress only while a quest counts the jumps", () => {
  const { game, world } = start();
  const jump = () =>
    resultsOf(game, () => {
      run(game, 2, Button.jump);
      run(game, 90);
    }).filter(({ progress }) => progress).length;
  // The first is a step of the tutorial.
  run(game, 30);
  jump();
  expect([jump(), world.questCounters.jump]).toEqual([0, 2]);
  const [giver] = Object.entries(QUESTS).find(([, { kind }]) => kind === "jump");
  talkTo(game, NPCS[giver].id);
  run(game, 30);
  expect(jump()).toBe(1);
});
