import { setTimeout as delay } from "node:timers/promises";
import { type AuthContext, ErrorCode, matchMaker, ServerError } from "@colyseus/core";
import { isSaveError } from "../../errors.ts";
import { intercept } from "../intercept.ts";
import type { DurableRooms } from "./durableRooms.ts";
import { optionsOf } from "./options.ts";
import { asServerError } from "./serverError.ts";
import { requireKey, WORLD_IS_OPEN, worldId } from "./worlds.ts";

/** How long a join waits for a save that is passing from one room to the next. */
const HANDOVER_TIMEOUT_MS = 8000;
const HANDOVER_POLL_MS = 25;

/** Leads each request for a world to its one room, and opens a room that is asked for by id. */
export function openOnMatchmaking(rooms: DurableRooms): () => void {
  const { controller } = matchMaker;
  const { invokeMethod } = controller;
  intercept(controller, "invokeMethod", async (invoke, method, name, options, context) => {
    if (!controller.exposedMethods.includes(method)) return invoke(method, name, options, context);
    try {
      if (method === "joinById" || method === "reconnect") await awaitListing(rooms, name);
      else {
        const option = optionsOf(matchMaker.getRoomClass(name))?.world;
        const saveId = option && worldId(name, requireKey(name, option, options));
        if (saveId) return await joinWorld(rooms, { saveId, method, name, options, context });
      }
    } catch (error) {
      throw asServerError(error);
    }
    return invoke(method, name, options, context);
  });
  return () => Object.assign(controller, { invokeMethod });
}

type WorldRequest = {
  saveId: string;
  method: string;
  name: string;
  options: unknown;
  context: AuthContext | undefined;
};

/** Colyseus would make a second room if the first were full, locked, private or slow to open. */
function joinWorld(rooms: DurableRooms, { saveId, method, name, options, context }: WorldRequest) {
  return whileChangingHands(async () => {
    const roomId = await rooms.listedRoomOf(saveId);
    if (roomId !== undefined) {
      return matchMaker.joinById(roomId, options, context).catch(async (error) => {
        if (await rooms.listedRoomOf(saveId)) throw error;
        throw new ServerError(WORLD_IS_OPEN, "This world has just closed. Try again shortly.");
      });
    }
    if (method === "join" && !(await rooms.has(saveId))) {
      throw new ServerError(ErrorCode.MATCHMAKE_INVALID_CRITERIA, "There is no such world.");
    }
    // It runs the static `onAuth` first, so nobody who is refused makes or wakes a world.
    return matchMaker.create(name, options, context);
  });
}

function awaitListing(rooms: DurableRooms, roomId: string): Promise<void> {
  return whileChangingHands(async () => {
    if (matchMaker.getLocalRoomById(roomId)) return;
    await rooms.open(roomId).catch(async (error) => {
      // If it is listed, it is another process's.
      if (!(await matchMaker.getRoomById(roomId))) throw error;
    });
  });
}

async function whileChangingHands<Result>(attempt: () => Promise<Result>): Promise<Result> {
  const deadline = performance.now() + HANDOVER_TIMEOUT_MS;
  for (let waitMs = HANDOVER_POLL_MS; ; waitMs *= 1.3) {
    try {
      return await attempt();
    } catch (error) {
      const isHeld = isSaveError(error, "held") || Object(error).code === WORLD_IS_OPEN;
      if (!isHeld || performance.now() + waitMs > deadline) throw error;
    }
    await delay(waitMs);
  }
}
