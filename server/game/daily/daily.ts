// The daily Labyrinth: one life for the party, a timer, and floors without end.
import { z } from "zod";
import { TUTORIAL_STEPS } from "../../../shared/content/ids.ts";
import type { ItemSpec } from "../../../shared/content/items.ts";
import {
  LABYRINTH_FLOORS,
  labyrinthRoomId,
  START_KEY,
} from "../../../shared/content/labyrinth/index.ts";
import { STEPS_PER_SECOND } from "../../../shared/movement/units.ts";
import type { Action } from "../../../shared/protocol/actions.ts";
import { take } from "../inventory/carrying.ts";
import { createItem } from "../inventory/item.ts";
import { CommandLog } from "../replay/commandLog.ts";
import { savedId } from "../savedValues.ts";
import { worldSection } from "../saving/sections.ts";
import type { Character, World } from "../state.ts";
import { percentOf, refreshStats } from "../stats.ts";
import { accept, refuse, type System, tell } from "../system.ts";
import { travel } from "../travel/stages.ts";
import { isOver, type Run, timerSteps } from "./run.ts";

/** Beside the weapons that every hero starts with. */
const KIT: readonly ItemSpec[] = [{ kind: "HEALTH_POTION", quantity: 3 }];
/** On each floor below the last of an ordinary Labyrinth, so that every party falls in the end. */
const MORE_DAMAGE_PERCENT = 25;
const RISING_HEALTH_PERCENT = 50;
/** Hours of play. It bounds the save, and the time that confirming a run can take. */
const MAX_LOG_LENGTH = 2_000_000;

const NOT_IN_A_RUN: Partial<Record<Action["type"], string>> = {
  respawn: "In the daily Labyrinth, only a friend who clears a room brings you back.",
  tryAgain: "In the daily Labyrinth, only a friend who clears a room brings you back.",
  askForLoad: "A run of the daily Labyrinth cannot be loaded back.",
};

export function whyNotInRun({ type }: Action, { run }: World): string | undefined {
  if (!run) return undefined;
  return isOver(run) ? "This run is over." : NOT_IN_A_RUN[type];
}

const isStanding = ({ activity }: Character) => activity !== "dead";

function raiseFallen(world: World): void {
  const friend = world.online.find(
    ({ activity, stage }) => activity === "playing" && world.clearedRooms.has(stage.level.id),
  );
  if (!friend) return;
  for (const hero of world.online) {
    if (isStanding(hero)) continue;
    hero.activity = "playing";
    hero.health = percentOf(hero.stats.maxHealth, RISING_HEALTH_PERCENT);
    travel(hero, friend.stage.level, { x: friend.safeX, y: friend.safeY }, world);
    tell(world, hero.id, "reward", "Your friends cleared a room, and you rise again.");
  }
}

function withHero(run: Run, hero: Character): Run {
  const { id } = hero;
  const isMember = run.memberIds.includes(id);
  if (isMember && run.standingIds.includes(id) === isStanding(hero)) return run;
  const others = run.standingIds.filter((other) => other !== id);
  return {
    ...run,
    memberIds: isMember ? run.memberIds : [...run.memberIds, id],
    standingIds: isStanding(hero) ? [...others, id] : others,
  };
}

/** Call at the end of each tick. */
export function judgeRun(world: World): void {
  let { run } = world;
  if (!run || isOver(run)) return;
  const { playSteps, online } = world;
  // The first room is clear from the start.
  const rooms = Math.max(0, world.clearedRooms.size - 1);
  const floor = Math.max(
    run.floor,
    ...online.map(({ labyrinthRoom }) => labyrinthRoom?.floor ?? 1),
  );
  if (rooms > run.rooms || floor > run.floor) {
    run = { ...run, rooms, floor, gainSteps: timerSteps(run, playSteps) };
    raiseFallen(world);
  }
  run = online.reduce(withHero, run);
  const hasFallen = run.memberIds.length > 0 && run.standingIds.length === 0;
  const isLogFull = world.runLog.length > MAX_LOG_LENGTH;
  world.run = hasFallen || isLogFull ? { ...run, endStep: playSteps } : run;
}

const steps = z.int().min(0);

export const daily = {
  sections: [
    worldSection({
      key: "run",
      progress: [(world) => world.run],
      schema: z
        .object({
          memberIds: z.array(savedId),
          standingIds: z.array(savedId),
          startStep: steps.nullable(),
          endStep: steps.nullable(),
          floor: z.int().min(1),
          rooms: z.int().min(0),
          gainSteps: steps,
        })
        .nullable(),
      capture: ({ run }) =>
        run && { ...run, memberIds: [...run.memberIds], standingIds: [...run.standingIds] },
      restore(world, saved) {
        world.run = saved;
      },
    }),

    // In every commit, so that the log on the disk always ends where the game on the disk stands.
    worldSection({
      key: "runLog",
      progress: [],
      volatile: true,
      schema: z.object({ pieces: z.array(z.string()), tail: z.string() }).nullable(),
      capture: ({ run, runLog }) => run && { pieces: [...runLog.pieces], tail: runLog.tail },
      restore(world, saved) {
        if (saved) world.runLog = new CommandLog(saved.pieces, saved.tail);
      },
    }),
  ],

  actions: {
    endRun({ id }, _action, world) {
      const { run, online, ownerId } = world;
      if (!run) return refuse("This is not a run of the daily Labyrinth.");
      if (id !== ownerId && online.some((other) => other.id !== id && isStanding(other))) {
        return refuse("While a friend is standing, only the one who began the run can end it.");
      }
      world.run = { ...online.reduce(withHero, run), endStep: world.playSteps };
      return accept();
    },
  },

  createCharacter(character, world) {
    if (!world.run) return;
    character.savedLevelId = labyrinthRoomId(world.run.floor, START_KEY);
    character.tutorialCompleted = TUTORIAL_STEPS;
    for (const spec of KIT) take(character, createItem(spec), world);
  },

  enterStage(character, world) {
    if (world.run) refreshStats(character, world);
  },

  modifyStats(stats, { labyrinthRoom }, { run }) {
    const depth = run && labyrinthRoom ? labyrinthRoom.floor - LABYRINTH_FLOORS : 0;
    if (depth <= 0) return;
    stats.damageTakenPercent = percentOf(
      stats.damageTakenPercent,
      100 + MORE_DAMAGE_PERCENT * depth,
    );
  },

  stepStage(_stage, world) {
    const { run, playSteps } = world;
    // The timer is no progress, and has to be shown all the same.
    if (run?.startStep != null && timerSteps(run, playSteps) % STEPS_PER_SECOND === 0) {
      world.revision++;
    }
  },

  onDoor(_character, _door, world) {
    if (world.run?.startStep === null) world.run = { ...world.run, startStep: world.playSteps };
  },

  onExpel({ id }, world) {
    if (!world.run || isOver(world.run)) return;
    const standingIds = world.run.standingIds.filter((other) => other !== id);
    world.run = { ...world.run, standingIds };
  },
} satisfies System;
