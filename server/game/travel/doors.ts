import type { Level } from "../../../shared/content/levels/level.ts";
import { roomToResume } from "../labyrinth/labyrinth.ts";
import type { Stage } from "../state.ts";
import { accept, raiseCheckpoint, refuse, type System } from "../system.ts";
import { learn } from "../tutorial/tutorial.ts";
import { whyNotTravel } from "./exits.ts";
import { levelOf, travel } from "./stages.ts";
import { inReach } from "./terrain.ts";

export const isSealed = (stage: Stage): boolean =>
  stage.level.sealsUntilCleared && stage.enemiesLeft > 0;

export const doors = {
  actions: {
    enterDoor(character, { id }, world) {
      const { stage } = character;
      const door = stage.level.doors.find((each) => each.id === id);
      if (!door) return refuse("There is no such door here.");
      if (!inReach(character.body, door)) return refuse("That door is out of reach.");
      if (isSealed(stage)) return refuse("The doors are sealed until every enemy here is dead.");
      const reason = whyNotTravel(character, door.toLevel, world);
      if (reason) return refuse(reason);

      const level = roomToResume(character, door, world) ?? (levelOf(door.toLevel, world) as Level);
      const arrival = level.doors.find((each) => each.id === door.toDoor) ?? level.spawn;
      travel(character, level, arrival, world);
      learn(character, "door");
      for (const onDoor of world.hooks.onDoor) onDoor(character, door, world);
      raiseCheckpoint(character, "door", world);
      return accept();
    },

    tp(character, action, world) {
      if (!world.debug) return refuse("tp works only on a server started with --debug.");
      const level = levelOf(action.level, world);
      if (!level) return refuse("There is no such level.");
      travel(character, level, level.spawn, world);
      return accept();
    },
  },
} satisfies System;
