import { BOSSES, bossesOwedFor } from "../../shared/content/climb.ts";
import { parseLabyrinthRoomId } from "../../shared/content/labyrinth/index.ts";
import { LEVELS } from "../../shared/content/levels/index.ts";
import type { Door } from "../../shared/content/levels/level.ts";
import { ZEUS_ID } from "../../shared/content/winTiers.ts";
import { RUN_SPEED } from "../../shared/movement/stepBody.ts";
import { distanceBetween, type Point, stepsIn, TILE } from "../../shared/movement/units.ts";
import type { Action } from "../../shared/protocol/actions.ts";
import type { EnemyState } from "../../shared/protocol/state/stage.ts";
import type { WorldState } from "../../shared/protocol/state/world.ts";
import { strikeAt } from "./combat.ts";
import { rescues } from "./friends.ts";
import { type Destination, destinationAt } from "./navigation/index.ts";
import { isHurt, isWorthFetching, makeRoom, nextPurchase } from "./pack.ts";
import { cheapest, pointOf, type Situation } from "./senses.ts";

/** Something to do in this level. The bot takes on the one with the lowest cost. */
export interface Errand {
  id: string;
  at: Point;
  costSteps: number;
  /** Without either, touching the place is enough. */
  action?: Action;
  foe?: EnemyState;
}

/** How far, there and back, a bot will go out of its way. */
export interface Detours {
  fightSteps: number;
  lootSteps: number;
  /** For a shrine that it does not need to be healed by. */
  shrineSteps?: number;
}

const NOTICING_DISTANCE = 16 * TILE;
const HEALING_DETOUR_STEPS = stepsIn(12);

/** Fights, loot, shrines and shopping near the hero. */
export function* errandsNearby(situation: Situation, detours: Detours): Generator<Errand> {
  const { body, map, stage, level, world } = situation;
  const detourTo = (at: Point) =>
    distanceBetween(body, at) > NOTICING_DISTANCE
      ? Infinity
      : map.stepsBetween(body, at) + map.stepsBetween(at, body);

  yield* rescues(situation);
  for (const [key, foe] of stage.enemies) {
    const at = pointOf(foe);
    const isRequired =
      stage.sealed || (foe.boss && body.penned) || (foe.boss && detourTo(at) < Infinity);
    if (foe.health === 0 || (!isRequired && distanceBetween(body, at) > NOTICING_DISTANCE))
      continue;
    const steps = strikeAt(situation, foe) ? 0 : map.stepsBetween(body, at);
    const costSteps = steps / 2 + distanceBetween(body, at) / TILE;
    // One that can be hit from here is weighed as if by a run to it and back.
    const detourSteps = steps === 0 ? (2 * distanceBetween(body, at)) / RUN_SPEED : detourTo(at);
    if (isRequired || detourSteps <= detours.fightSteps) {
      yield { id: `${level.id} enemy ${key}`, at, costSteps, foe };
    }
  }
  for (const [key, pickup] of stage.pickups) {
    const at = pointOf(pickup);
    const costSteps = detourTo(at);
    if (costSteps <= detours.lootSteps && isWorthFetching(situation, pickup)) {
      yield { id: `${level.id} pickup ${key}`, at, costSteps: map.stepsBetween(body, at) + 20 };
    }
  }
  for (const at of level.shrines) {
    const isWanted = isHurt(situation) || !world.litShrines.includes(at.id);
    if (
      isWanted &&
      detourTo(at) <= ((!isHurt(situation) && detours.shrineSteps) || HEALING_DETOUR_STEPS)
    ) {
      yield { id: at.id, at, costSteps: isHurt(situation) ? 0 : map.stepsBetween(body, at) };
    }
  }
  for (const [id, npc] of stage.npcs) {
    const at = pointOf(npc);
    const isOnTheWay = npc.kind === "hermes" && detourTo(at) <= detours.lootSteps;
    const action = isOnTheWay ? nextPurchase(situation) : undefined;
    if (action) yield { id: `${id} shop`, at, costSteps: map.stepsBetween(body, at), action };
  }
}

/** Where the story goes next: quests to take or hand in, and bosses, from the bottom up. */
export function ambitions(world: WorldState, takesQuests: boolean): Destination[] {
  const wantsWord = (kind: string) =>
    world.quests.some(
      ({ npc, dialogueState, npcKilled }) =>
        npc === kind && !npcKilled && dialogueState !== "CHECKING" && dialogueState !== "DONE",
    );
  const open = LEVELS.filter(({ id }) => bossesOwedFor(id, world) === 0).flatMap((level) =>
    [
      ...level.npcs.filter(({ kind }) => takesQuests && wantsWord(kind)),
      ...level.enemies.filter(({ id, boss }) => boss && !world.bossesDefeated.includes(id)),
    ].map((spot) => destinationAt(level, spot)),
  );
  const beforeZeus = open.filter(({ spot }) => spot.id !== ZEUS_ID);
  if (beforeZeus.length === 0 && !world.winTier) return open;
  const lowest = Math.min(...beforeZeus.map(({ level }) => level.rank));
  return beforeZeus.filter(({ level }) => level.rank === lowest);
}

/** The next stop on the shortest tour that opens the next exit, or Zeus if all are open. */
export function shortcutToZeus({ world, level, body }: Situation): Destination[] {
  const alive = BOSSES.filter(({ spawn }) => !world.bossesDefeated.includes(spawn.id)).map((boss) =>
    destinationAt(boss.level, boss.spawn),
  );
  const zeus = alive.find(({ spot }) => spot.id === ZEUS_ID);
  const closed = cheapest(LEVELS, ({ id, rank }) => (bossesOwedFor(id, world) ? rank : Infinity));
  if (!zeus || !closed) return zeus ? [zeus] : [];

  const stepsVia = (
    from: Pick<Destination, "level"> & { spot: Point },
    to: Destination,
    left: Destination[],
    owed: number,
  ): number => {
    const others = left.filter((each) => each !== to);
    const onward =
      owed > 1
        ? Math.min(...others.map((next) => stepsVia(to, next, others, owed - 1)))
        : zeus.headingFrom(to.level, to.spot).steps;
    return to.headingFrom(from.level, from.spot).steps + onward;
  };
  const keys = alive.filter((boss) => boss.level.rank === closed.rank - 1);
  const owed = bossesOwedFor(closed.id, world);
  const first = cheapest(keys, (boss) => stepsVia({ level, spot: body }, boss, keys, owed));
  return first ? [first] : [];
}

/** A wanderer in the Labyrinth takes a door to a room with a fight left before any other. */
export function dullnessOf({ toLevel }: Door, world: WorldState): number {
  const isUnexplored = parseLabyrinthRoomId(toLevel) && !world.clearedRooms.includes(toLevel);
  return isUnexplored ? 0 : 1;
}

export function errandTowards(situation: Situation, destination: Destination): Errand {
  const { level, body, stage, sheet, world } = situation;
  const { door, steps: costSteps } = destination.headingFrom(level, body);
  if (door) return { id: door.id, at: door, costSteps, action: { type: "enterDoor", id: door.id } };
  const { id } = destination.spot;
  const npc = stage.npcs.get(id);
  if (!npc) return { id, at: destination.spot, costSteps };
  const wasTooFull = world.quests.some((it) => it.npc === npc.kind && it.dialogueState === "ERROR");
  const action = (wasTooFull ? makeRoom(sheet) : undefined) ?? { type: "talk", id };
  return { id, at: pointOf(npc), costSteps, action };
}
