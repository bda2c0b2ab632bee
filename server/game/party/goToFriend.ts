import type { Level } from "../../../shared/content/levels/level.ts";
import { isInArena } from "../../../shared/movement/arena.ts";
import { distanceBetween, type Point } from "../../../shared/movement/units.ts";
import type { Character, World } from "../state.ts";
import { accept, raiseCheckpoint, refuse, type System } from "../system.ts";
import { isSealed } from "../travel/doors.ts";
import { whyNotTravel } from "../travel/exits.ts";
import { safeGroundOf } from "../travel/position.ts";
import { levelOf, travel } from "../travel/stages.ts";
import { thresholdsOf } from "./thresholds.ts";

/** Nobody is put into a fight that they cannot leave: they come to its threshold, and may walk in. */
function meetingPlace(friend: Character, world: World): [Level, Point] {
  const { stage } = friend;
  const { level } = stage;
  const at = safeGroundOf(friend);
  if (!stage.boss || !isInArena(level.grid, at)) return [level, at];
  const [outside] = [...thresholdsOf(level.grid), ...level.shrines, ...level.doors]
    .filter((spot) => !isInArena(level.grid, spot))
    .sort((a, b) => distanceBetween(a, at) - distanceBetween(b, at));
  if (outside) return [level, outside];
  const [door] = level.doors;
  const before = (door && levelOf(door.toLevel, world)) ?? level;
  return [before, before.doors.find(({ id }) => id === door?.toDoor) ?? before.spawn];
}

export const goToFriend = {
  actions: {
    goToFriend(character, { memberId }, world) {
      const friend = world.online.find(({ id }) => id === memberId);
      if (!friend || friend === character) return refuse("That friend is not playing now.");
      if (friend.activity === "passage") return refuse("That friend is in the Cyclops passage.");
      if (friend.activity === "dead") return refuse("That friend has fallen.");
      if (isSealed(character.stage)) return refuse("You cannot leave until this fight is won.");
      const reason = whyNotTravel(character, friend.stage.level.id, world);
      if (reason) return refuse(reason);

      const [level, at] = meetingPlace(friend, world);
      const isAnotherLevel = level.id !== character.stage.level.id;
      const { protectedSteps } = character;
      travel(character, level, at, world);
      if (isAnotherLevel) raiseCheckpoint(character, "door", world);
      // Or two friends side by side could keep each other safe for ever.
      else character.protectedSteps = protectedSteps;
      return accept();
    },
  },
} satisfies System;
