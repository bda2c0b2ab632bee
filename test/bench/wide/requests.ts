// Every HTTP route and room message once, against a real server, leaving the game as it was found.
import { setTimeout as delay } from "node:timers/promises";
import { newPlayer } from "../../../client/bot/index.ts";
import { Api } from "../../../client/net/api.ts";
import { Button } from "../../../shared/movement/buttons.ts";
import { STEP_MS } from "../../../shared/movement/units.ts";
import { codeOf } from "../../support/serverRequests.ts";
import { MEMBERS } from "../hosting/party.ts";
import { sitDown, untilTick } from "../saving/plantGames.ts";

export const ADMIN_TOKEN = "only-for-this-benchmark-on-loopback";
/** Time for a room to write its last record and close. */
const CLOSING_MS = 300;

async function accepted(request) {
  const outcome = await request;
  if (!outcome.ok) throw new Error(outcome.reason);
}

export async function askPlainRoutes(url, time) {
  for (const path of ["/", "/health", "/metrics", "/monitor/api", "/api/server"]) {
    await time(`GET ${path}`, async () => {
      const headers = { authorization: `Bearer ${ADMIN_TOKEN}` };
      const response = await fetch(url + path, { headers });
      const body = await response.text();
      if (!response.ok) throw new Error(`${path}: ${body}`);
    });
  }
}

export async function askGameRoutes(url, { id, secret }, time, claimLinksOf) {
  const owner = new Api(url, secret);
  await time("GET /api/games", owner.games);
  await time("POST /api/continue", () => owner.continueGame("Owner"));
  await time("GET /api/games/:id", () => owner.game(id));
  await time("PATCH /api/games/:id", () => owner.changeSettings(id, { name: "Renamed" }));
  await time("GET /api/games/:id/history", () => owner.history(id));
  const file = await time("GET /api/games/:id/export", () => owner.exportGame(id));
  const upload = new Blob([JSON.stringify(file)]);
  await time("POST /api/import", () => newPlayer(url).importGame(upload));
  await time("POST /api/games", () => newPlayer(url).newGame({ playerName: "New" }));

  const { link, memberId } = (await claimLinksOf(id)).at(-1);
  const guest = newPlayer(url);
  await time("POST /api/claims", () => guest.claim(codeOf(link), "Guest"));
  await time("POST /api/games/:id/owner", () => owner.handOver(id, memberId));
  await time("POST /api/games/:id/offer", () => guest.takeOver(id));
  await guest.handOver(id, MEMBERS[0]);
  await owner.takeOver(id);
  await time("DELETE /api/games/:id/members/:id", () => owner.removeMember(id, memberId));
  const { invite } = await time("POST /api/games/:id/invite", () => owner.renewInvite(id));
  await time("POST /api/invites", () => guest.acceptInvite(codeOf(invite.url), "Guest"));

  const [{ id: checkpoint }] = await owner.history(id);
  await time("POST /api/games/:id/restart", () => owner.restart(id));
  await time("POST /api/games/:id/restore", () => owner.restore(id, checkpoint));
  await time("DELETE /api/games/:id", () => owner.deleteGame(id));
  await time("POST /api/games/:id/undelete", () => owner.undelete(id));
}

export async function sendMessages(url, game, time) {
  const session = await time("POST /api/games/:id/seat, and join", () => sitDown(url, game));
  const home = session.level.id;
  const travel = (level) =>
    Promise.all([
      accepted(session.act({ type: "tp", level })),
      untilTick(session, () => session.level?.id === level && session.stage),
    ]);
  await time("message save, the room's first write", () => accepted(session.save()));
  await time("message save", () => accepted(session.save()));
  await time("message pause", () => accepted(session.pause(false)));
  await time("message act", () => accepted(session.act({ type: "selectSlot", slot: 1 })));
  await time("message input, for 30 frames", async () => {
    for (let frame = 0; frame < 30; frame++) {
      session.advance(performance.now(), frame % 10 < 5 ? Button.left : Button.right);
      await delay(STEP_MS);
    }
  });
  await time("leave the level", () => travel("level2"));
  await time("enter the level", () => travel(home));
  await time("leave, and close the room", () => session.leave().then(() => delay(CLOSING_MS)));
}
