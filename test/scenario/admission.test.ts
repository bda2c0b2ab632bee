import { afterEach, describe, expect, it, onTestFinished } from "vitest";
import { GameSession } from "../../client/net/session.ts";
import { playerAt } from "../support/addresses.ts";
import { TestServer } from "../support/server.ts";
import { outcomeOf, partyOf, play, send } from "../support/serverRequests.ts";
import { until } from "../support/until.ts";

const SHARED_ADDRESS = "203.0.113.1";

let server: TestServer;
afterEach(() => server.close());

function approach(api, id) {
  const session = new GameSession(api, id);
  onTestFinished(() => session.leave());
  return session;
}

const readiness = async () => {
  const { status, json } = await send(server.url, "/ready");
  return [status, json.reason];
};

describe("a full server", () => {
  it("keeps newcomers in line, lets a friend in, and admits the line in order", async () => {
    server = await TestServer.start({ maxRooms: 1 });
    expect(await readiness()).toEqual([200, undefined]);
    const [ann, friend, bo, cy] = [1, 2, 3, 4].map(server.newPlayer);
    const [[anns], [bos], [cys]] = [
      await partyOf(ann, friend),
      await partyOf(bo),
      await partyOf(cy),
    ];
    const playing = await play(ann, anns.id);
    await expect.poll(readiness, { timeout: 20_000 }).toEqual([503, "full"]);
    expect((await send(server.url, "/health")).status).toBe(200);

    const first = approach(bo, bos.id);
    await until(() => first.status === "waiting");
    const second = approach(cy, cys.id);
    await until(() => second.status === "waiting");
    expect([first.position, second.position]).toEqual([1, 2]);
    await (await play(friend, anns.id)).leave();

    await playing.leave();
    await until(() => first.status === "playing" && second.position === 1);
    expect(second.status).toBe("waiting");
    await first.leave();
    await until(() => second.status === "playing");
  });

  it("takes nothing of an address's requests for waiting", async () => {
    server = await TestServer.start({ maxRooms: 1, trustProxy: 1, requestsPerMinute: 4 });
    const ann = server.newPlayer();
    const playing = await play(ann, (await partyOf(ann))[0].id);
    onTestFinished(() => playing.leave());
    const bo = playerAt(server, SHARED_ADDRESS);
    const [{ id }] = await partyOf(bo);
    const waiting = approach(bo, id);
    let refusals = 0;
    waiting.on("status", (status) => status === "waiting" && refusals++);
    await until(() => refusals >= 6);
    expect(await outcomeOf(playerAt(server, SHARED_ADDRESS).games())).toBe("ok");

    const hammering = await Promise.all(Array.from({ length: 30 }, () => outcomeOf(bo.seat(id))));
    expect(hammering, "asking without a pause is not waiting").toContain("rate_limited");
  });
});
