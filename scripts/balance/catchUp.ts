import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import pino from "pino";
import { formParty, invite } from "../../client/bot/index.ts";
import { Pilot, routeMapOf } from "../../client/bot/navigation/index.ts";
import { GameSession } from "../../client/net/session.ts";
import type { SaveDocument } from "../../server/durable/sections/index.ts";
import { safeGroundOf } from "../../server/game/travel/position.ts";
import { startServer } from "../../server/node/startServer.ts";
import { distanceBetween, stepsIn, TILE } from "../../shared/movement/units.ts";
import { BotRun, secondsIn } from "./botRun.ts";

const LATECOMER = "latecomer";
/** To read the offer of the way to the party, and press it. */
const READING_STEPS = stepsIn(1.5);
/** A friend who has run on meanwhile is gone to again, and not chased. */
const PATIENCE_STEPS = stepsIn(2);
const BESIDE = 4 * TILE;
const LONGEST_STEPS = stepsIn(120);

/** From accepting an invite to playing, on a real server over loopback. */
export async function joinSeconds(): Promise<number> {
  const saves = await mkdtemp(join(tmpdir(), "ascent-balance-"));
  const log = pino({ level: "silent" });
  const server = await startServer({ saves, log, port: 0, host: "127.0.0.1", maxLoad: 100 });
  try {
    const { owner, gameId } = await formParty(server.url, "Balance", 1);
    const startedAtMs = performance.now();
    const session = new GameSession(await invite(owner, gameId, "Latecomer"), gameId);
    await new Promise<void>((resolve, reject) =>
      session.on("status", (status) => {
        if (status === "playing") resolve();
        if (status === "ended") reject(new Error("The latecomer could not join."));
      }),
    );
    const seconds = (performance.now() - startedAtMs) / 1000;
    await session.leave();
    return seconds;
  } finally {
    await server.stop();
    await rm(saves, { recursive: true, force: true });
  }
}

/** From joining a game that a bot plays on from this moment, to standing beside it, or giving up. */
export function secondsToReach(moment: SaveDocument, seed: string): number {
  const run = new BotRun(moment, 1, { seed, style: "thorough" });
  const {
    game,
    memberIds: [memberId = ""],
  } = run;
  const pilot = new Pilot();
  game.join(LATECOMER);
  let wentAtStep = -Infinity;
  while (run.steps < LONGEST_STEPS) {
    run.step();
    const [hero, friend] = [game.character(LATECOMER), game.character(memberId)];
    if (!hero || !friend || run.steps < READING_STEPS) continue;
    if (hero.activity === "won") game.act(LATECOMER, { type: "leaveWinScreen" });
    if (hero.activity === "dead") game.act(LATECOMER, { type: "tryAgain", perks: [] });
    const isTogether = hero.stage === friend.stage;
    if (isTogether && distanceBetween(hero.body, friend.body) <= BESIDE)
      return secondsIn(run.steps);
    // A friend in a sealed room is met at its door.
    const door = hero.stage.level.doors.find(
      (each) => each.toLevel === friend.stage.level.id && distanceBetween(each, hero.body) < TILE,
    );
    const isDue = run.steps - wentAtStep >= PATIENCE_STEPS;
    if (door) game.act(LATECOMER, { type: "enterDoor", id: door.id });
    else if (!isTogether || (isDue && (wentAtStep < 0 || !friend.body.penned))) {
      if (game.act(LATECOMER, { type: "goToFriend", memberId }).ok) wentAtStep = run.steps;
    }
    const target = isTogether ? safeGroundOf(friend) : undefined;
    game.hold(LATECOMER, pilot.buttons(routeMapOf(hero.stage.level.grid), hero.body, target));
  }
  return secondsIn(LONGEST_STEPS);
}
