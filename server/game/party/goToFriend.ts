import { accept, raiseCheckpoint, refuse, type System } from "../system.ts";
import { isSealed } from "../travel/doors.ts";
import { whyNotTravel } from "../travel/exits.ts";
import { safeGroundOf } from "../travel/position.ts";
import { travel } from "../travel/stages.ts";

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

      const isAnotherLevel = friend.stage !== character.stage;
      const { protectedSteps } = character;
      travel(character, friend.stage.level, safeGroundOf(friend), world);
      if (isAnotherLevel) raiseCheckpoint(character, "door", world);
      // Or two friends side by side could keep each other safe for ever.
      else character.protectedSteps = protectedSteps;
      return accept();
    },
  },
} satisfies System;
