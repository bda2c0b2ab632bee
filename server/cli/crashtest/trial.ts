import { setTimeout as delay } from "node:timers/promises";
import { Crowd, formParty } from "../../../client/bot/index.ts";
import type { GameSession } from "../../../client/net/session.ts";
import { randomFrom } from "../../../shared/random.ts";
import { Adventurers } from "./adventurers.ts";
import { arrange } from "./arrange.ts";
import { Comrades, muster } from "./comrades.ts";
import type { Testimony } from "./judge.ts";
import { endow, Traders } from "./traders.ts";
import { Victim } from "./victim.ts";
import type { Witnesses } from "./witnesses.ts";

/** How long a server runs before it is killed. */
const LIFE_MS = { min: 100, max: 1400 };
const REJOIN_DEADLINE_MS = 30_000;
const POLL_MS = 10;

/** Runs one server and four games in a folder, and gives the games' testimony after each kill. */
export async function* trial(
  folder: string,
  kills: number,
  seed: string,
  signal: AbortSignal,
): AsyncGenerator<Testimony[]> {
  const victim = new Victim(folder);
  const random = randomFrom("kills", seed);
  const crowd = new Crowd();
  try {
    const games = await gather(victim, seed);
    for (const game of games) {
      for (const session of game.sessions) crowd.add(session, game.buttonsFor(session));
    }
    const sessions = games.flatMap((game) => game.sessions);
    await untilAll(sessions, ({ status }) => status === "playing", signal);

    for (let kill = 0; kill < kills; kill++) {
      for (const game of games) game.play();
      await delay(random.int(LIFE_MS.min, LIFE_MS.max), undefined, { signal });
      if (!(await victim.kill())) throw new Error("The server stopped before it was killed.");
      await untilAll(sessions, ({ status }) => status === "reconnecting", signal);
      for (const game of games) game.freeze();

      await victim.start();
      const listeningAtMs = Date.now();
      await untilAll(sessions, ({ status }) => status === "playing", signal);
      yield await Promise.all(games.map((game) => game.testify(listeningAtMs)));
    }
  } finally {
    await Promise.all([crowd.disperse(), victim.kill()]);
  }
}

async function gather(victim: Victim, seed: string): Promise<Witnesses[]> {
  await victim.start();
  const partyOf = (size: number) => formParty(victim.url, "Crash test", size);
  const party = await partyOf(4);
  const pairs = [await partyOf(2), await partyOf(2)];
  const rosters = await Promise.all(pairs.map(({ gameId, owner }) => owner.game(gameId)));
  const { gameId, owner, players } = await partyOf(5);
  const guests = { gameId, owner, players: players.slice(1) };
  const guestIds = (await owner.game(gameId)).members
    .filter((member) => !member.owner)
    .map(({ id }) => id);
  await victim.kill();
  await arrange(victim.saves, gameId, guestIds, muster);
  for (const { id, members } of rosters) {
    const memberIds = members.map((member) => member.id);
    await arrange(victim.saves, id, memberIds, endow);
  }
  await victim.start();
  const traders = pairs.map(
    (pair, index) => new Traders(pair, randomFrom("traders", seed, index), index === 0),
  );
  return [
    new Adventurers(party, seed),
    new Comrades(guests, randomFrom("comrades", seed)),
    ...traders,
  ];
}

async function untilAll(
  sessions: GameSession[],
  isReady: (session: GameSession) => boolean,
  signal: AbortSignal,
): Promise<void> {
  const deadlineMs = performance.now() + REJOIN_DEADLINE_MS;
  while (!sessions.every(isReady)) {
    const ending = sessions.find((session) => session.ending)?.ending;
    if (ending) throw new Error(`A game did not come back. ${ending.message}`);
    if (performance.now() > deadlineMs) {
      throw new Error(`A game did not come back within ${REJOIN_DEADLINE_MS / 1000} s.`);
    }
    await delay(POLL_MS, undefined, { signal });
  }
}
