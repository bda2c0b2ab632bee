import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { brotliCompressSync, gzipSync } from "node:zlib";
import { Client } from "@colyseus/sdk";
import fc from "fast-check";
import { afterEach, describe, expect, it, vi } from "vitest";
import { hashOf } from "../../server/access/secrets.ts";
import { nodeDisk } from "../../server/durable/index.ts";
import { addressesOf, linkBaseOf } from "../../server/http/addresses.ts";
import { TestServer } from "../support/server.ts";
import {
  codeOf,
  filesIn,
  outcomeOf,
  partyOf,
  play,
  send,
  sendBytes,
  upgradeStatus,
} from "../support/serverRequests.ts";
import { tempFolder } from "../support/tempFolder.ts";
import { until } from "../support/until.ts";

const PUBLIC_URL = "https://ascent.example";
const ADMIN_TOKEN = "a-long-enough-admin-token";

let server: TestServer;
const start = async (options = {}) => {
  server = await TestServer.start(options);
};
afterEach(() => {
  vi.restoreAllMocks();
  return server?.close();
});

const get = (path, headers = {}) => send(server.url, path, { headers });
const newGameWith = (headers, path = "/api/games") =>
  send(server.url, path, {
    method: "POST",
    headers: { authorization: `Bearer ${server.newPlayer().secret}`, ...headers },
    body: JSON.stringify({ playerName: "Ann" }),
  });
const from = (address) => ({ "x-forwarded-for": address });

async function socketStatus(headers) {
  const api = server.newPlayer();
  const seat = await api.seat((await api.continueGame("Ann")).id);
  const path = `/${seat.processId}/${seat.roomId}?sessionId=${seat.sessionId}`;
  return upgradeStatus(server.url, path, headers);
}

describe("the page", () => {
  it("is served compressed, cached for good only where its name holds a hash", async () => {
    const page = tempFolder();
    const script = "console.log('ascent');".repeat(50);
    mkdirSync(join(page, "assets"));
    writeFileSync(join(page, "index.html"), "<!doctype html>");
    writeFileSync(join(page, "assets/main-1a2b.js"), script);
    writeFileSync(join(page, "assets/main-1a2b.js.br"), brotliCompressSync(script));
    writeFileSync(join(page, "assets/main-1a2b.js.gz"), gzipSync(script));
    await start({ page });

    const asset = await get("/assets/main-1a2b.js", { "accept-encoding": "gzip, br" });
    expect(asset.bytes).toEqual(brotliCompressSync(script));
    expect(asset.headers["cache-control"]).toContain("immutable");
    expect(
      (await get("/assets/main-1a2b.js", { "accept-encoding": "gzip" })).headers,
    ).toMatchObject({
      "content-encoding": "gzip",
      "content-type": expect.stringContaining("javascript"),
    });
    expect((await get("/")).headers["cache-control"]).toBe("no-cache");
    expect((await get("/assets/..%2f..%2fpackage.json")).status).toBe(404);

    const { build } = await server.newPlayer().server();
    await server.restart();
    expect((await get("/api/server")).json.build).toBe(build);
    writeFileSync(join(page, "index.html"), "<!doctype html><p>Updated");
    await server.restart();
    expect((await get("/api/server")).json.build).not.toBe(build);
  });

  it("has a strict policy, and presumes TLS only under an https address", async () => {
    await start();
    const { headers } = await get("/");
    expect(headers["content-security-policy"]).toContain("default-src 'self'");
    expect(headers["content-security-policy"]).not.toMatch(/unsafe|upgrade-insecure/);
    expect(headers).toMatchObject({
      "x-content-type-options": "nosniff",
      "x-frame-options": "DENY",
    });
    expect(headers).not.toHaveProperty("strict-transport-security");
    expect(headers).not.toHaveProperty("x-powered-by");
    await server.restart({ publicUrl: PUBLIC_URL });
    expect((await get("/")).headers).toHaveProperty("strict-transport-security");
  });
});

it("/health is 200 only while saves can be written", async () => {
  await start();
  const disk = vi.spyOn(nodeDisk, "open").mockRejectedValue(new Error("no space on /secret/disk"));
  expect(await get("/health")).toMatchObject({
    status: 503,
    json: { reason: expect.stringContaining("no space") },
  });
  expect((await get("/health", from("203.0.113.1"))).json).toEqual({ ok: false });
  disk.mockRestore();
  await until(async () => (await get("/health")).status === 200);
});

describe("origins", () => {
  it("other than our own can use neither the API nor the socket", async () => {
    await start();
    for (const origin of ["https://other.example", "http://127.0.0.1:1", "null"]) {
      const { status, headers } = await newGameWith({ origin });
      expect([status, headers["access-control-allow-origin"]]).toEqual([403, undefined]);
      expect(await socketStatus({ origin })).toBe(403);
    }
    expect((await newGameWith({ origin: server.url })).status).toBe(200);
    expect(await socketStatus({ origin: server.url })).toBe(101);
  });

  it("cannot pass for ours by pointing their name at this computer", async () => {
    await start();
    const rebound = { host: "rebound.example", origin: "http://rebound.example" };
    expect((await newGameWith(rebound)).json.error).toContain("--public-url");
    expect(await socketStatus(rebound)).toBe(403);
    expect((await newGameWith({ host: "localhost:80", origin: "http://localhost" })).status).toBe(
      200,
    );
  });

  it("include the public one, at whatever name it finds this node", async () => {
    await start({ publicUrl: PUBLIC_URL });
    const headers = { origin: PUBLIC_URL, host: "node2.example" };
    const preflight = await send(server.url, "/api/games", { method: "OPTIONS", headers });
    expect(preflight.headers["access-control-allow-origin"]).toBe(PUBLIC_URL);
    expect((await newGameWith(headers)).json.invite).toEqual({
      url: expect.stringMatching(/^https:\/\/ascent\.example\/#invite=/),
      localOnly: false,
    });
    expect(await socketStatus(headers)).toBe(101);
    expect(await socketStatus({ origin: "http://other.example" })).toBe(403);
  });

  it("decide where an invite leads, and whether only this computer can open it", async () => {
    await start();
    expect((await newGameWith({})).json.invite.localOnly).toBe(true);
    const atHome = addressesOf("192.168.1.5", 2567);
    const reachable = { origin: "http://192.168.1.5:2567", localOnly: false };
    expect(linkBaseOf(atHome, "http://localhost:2567")).toEqual(reachable);
    expect(linkBaseOf(atHome, "http://den.local:2567").origin).toBe("http://den.local:2567");
    expect(linkBaseOf(addressesOf("::1", 80))).toEqual({ origin: "http://[::1]", localOnly: true });
  });
});

it("matchmaking lets no client create, find or join a room", async () => {
  await start();
  const api = server.newPlayer();
  const { roomId, processId } = await api.seat((await api.continueGame("Ann")).id);
  const client = new Client(server.url);
  for (const method of ["create", "joinOrCreate", "join"]) {
    await expect(client[method]("game", { debug: true })).rejects.toThrow("nothing here");
  }
  await expect(client.joinById(roomId)).rejects.toThrow("nothing here");
  for (const room of [roomId, "constructor"]) {
    const seat = { name: "game", processId, roomId: room, sessionId: "guessed" };
    await expect(client.consumeSeatReservation(seat)).rejects.toThrow();
  }
  expect(await upgradeStatus(server.url, "/")).toBe(404);
});

describe("limits", () => {
  const statusesOf = async (...requests) => {
    const statuses = [];
    for (const request of requests) statuses.push((await newGameWith(request)).status);
    return statuses;
  };

  it("count by the proxy's word only when the host trusts it", async () => {
    await start({ newGamesPerHour: 1 });
    expect(await statusesOf(from("203.0.113.1"), from("203.0.113.2"))).toEqual([200, 429]);
    await server.restart({ trustProxy: 1 });
    const forged = from("198.51.100.9, 203.0.113.2");
    expect(await statusesOf(from("203.0.113.1"), from("203.0.113.2"), forged)).toEqual([
      200, 200, 429,
    ]);
    const refused = await newGameWith(from("203.0.113.2"), "/api/continue");
    expect(refused.json).toEqual({
      code: "rate_limited",
      error: expect.stringContaining("1 an hour"),
    });
    expect(Number(refused.headers["retry-after"])).toBeGreaterThan(0);
  });

  it("spare the server's own machine, but nothing that came through a proxy on it", async () => {
    await start({ requestsPerMinute: 1, trustProxy: 1 });
    expect(await statusesOf({}, {}, {})).toEqual([200, 200, 200]);
    const proxied = [from("127.0.0.1"), { "x-real-ip": "127.0.0.1" }, { host: "game.example" }];
    expect(await statusesOf(from("127.0.0.1"), ...proxied)).toEqual([200, 429, 429, 429]);
    expect(
      await sendBytes(server.url, "GET /api/server HTTP/1.0\r\nHost: 127.0.0.1\r\n\r\n"),
    ).toContain("the limit is 1 a minute");
  });

  it("do not let an untrusted header choose an invite's address", async () => {
    const headers = { "x-forwarded-host": "game.example", "x-forwarded-proto": "https" };
    await start();
    expect((await newGameWith(headers)).json.invite.url).toContain(server.url);
    await server.restart({ trustProxy: 1 });
    expect((await newGameWith(headers)).json.invite.url).toContain("https://game.example/#");
  });

  it("refuse a large request, chunked or not, and a room too many, by name", async () => {
    await start({ maxRooms: 1 });
    for (const headers of [{}, { "transfer-encoding": "chunked" }]) {
      const body = JSON.stringify({ playerName: "x".repeat(5000) });
      const { status, json } = await send(server.url, "/api/games", {
        method: "POST",
        headers,
        body,
      });
      expect([status, json.error]).toEqual([413, expect.stringContaining("4096 bytes")]);
    }
    const api = server.newPlayer();
    await expect(api.newGame({ playerName: "x".repeat(25) })).rejects.toThrow("at most 24");
    const [[first], [second]] = [await partyOf(api), await partyOf(api)];
    await api.seat(first.id);
    await expect(api.seat(second.id)).rejects.toThrow("The server is full");
  });
});

describe("a malformed request", () => {
  it("with a broken Host or proxy header is answered, and the server stays up", async () => {
    await start({ trustProxy: 1 });
    const ask = (line, headers) =>
      sendBytes(server.url, `${line} HTTP/1.1\r\n${headers}\r\nConnection: close\r\n\r\n`);
    expect(await ask("POST /matchmake/join/game", "Host: a b")).toMatch(/^HTTP\/1.1 400/);
    expect(await ask("GET /api/games/%E0%A4", "Host: localhost")).toMatch(/^HTTP\/1.1 400/);
    const twoSchemes = { "x-forwarded-proto": "https, http", "x-forwarded-for": "not an address" };
    expect((await newGameWith(twoSchemes)).status).toBe(200);
    expect(await socketStatus({ host: "a b" })).toBe(403);
    expect((await get("/health")).status).toBe(200);
  });

  it("to any route gets an error in plain words and changes no file", async () => {
    await start();
    const owner = server.newPlayer();
    const [{ id }] = await partyOf(owner, server.newPlayer());
    const before = filesIn(server.saves);
    const odd = fc.oneof(
      fc.string({ unit: "grapheme", minLength: 1 }),
      fc.constantFrom(
        "..",
        "__proto__",
        "constructor",
        `../games/${id}`,
        `${id}\0`,
        "x".repeat(999),
      ),
    );
    const fields = ["playerName", "name", "slot", "code", "protocol", "checkpoint", "memberId"];
    const wrongValue = fc.constantFrom(null, -1, 1.5, [], {}, true, "", "\u0007", "x".repeat(201));
    const badBody = fc.oneof(
      fc.dictionary(fc.constantFrom(...fields), wrongValue, { minKeys: 1 }).map(JSON.stringify),
      fc.array(fc.jsonValue()).map(JSON.stringify),
      fc.string().map((text) => `{${text}"`),
    );
    const withBody = ["games", "continue", "invites", "claims"].map((path) => ["POST", path]);
    withBody.push(["PATCH", `games/${id}`]);
    withBody.push(...["seat", "restore", "owner"].map((end) => ["POST", `games/${id}/${end}`]));
    const withId = [
      ...["GET", "DELETE"].map((method) => [method, "games/*"]),
      ...["history", "export"].map((end) => ["GET", `games/*/${end}`]),
      ...["undelete", "restart", "invite"].map((end) => ["POST", `games/*/${end}`]),
      ["DELETE", `games/${id}/members/*`],
    ];
    const request = fc.oneof(
      fc.tuple(fc.constantFrom(...withBody), badBody).map(([route, body]) => [...route, body]),
      fc
        .tuple(fc.constantFrom(...withId), odd)
        .map(([[method, path], text]) => [method, path.replace("*", encodeURIComponent(text))]),
      fc
        .tuple(fc.constantFrom("invites", "claims"), odd, fc.constantFrom("", `${id}.`))
        .map(([path, text, start]) => [
          "POST",
          path,
          JSON.stringify({ code: start + text, playerName: "Sly" }),
        ]),
    );
    const headers = { authorization: `Bearer ${owner.secret}` };
    const isRefused = async ([method, path, body]) => {
      // A member who follows a dead invite is simply let in, so a stranger sends those.
      const sender = path === "invites" ? { authorization: `Bearer ${"0".repeat(28)}` } : headers;
      const { status, json } = await send(server.url, `/api/${path}`, {
        method,
        headers: sender,
        body,
      });
      expect(status).toBeGreaterThanOrEqual(400);
      expect(status).toBeLessThan(500);
      expect(json).toEqual({ code: expect.any(String), error: expect.stringMatching(/^\S.*\.$/s) });
    };
    await fc.assert(fc.asyncProperty(request, isRefused), { seed: 6, numRuns: 400 });
    expect(filesIn(server.saves)).toEqual(before);
    expect(await outcomeOf(owner.game(id))).toBe("ok");
  });
});

describe("/metrics and /monitor/", () => {
  const bearer = { authorization: `Bearer ${ADMIN_TOKEN}` };
  const password = { authorization: `Basic ${btoa(`admin:${ADMIN_TOKEN}`)}` };

  it("do not exist until there is an admin token, and then need it", async () => {
    await start();
    const paths = ["/metrics", "/monitor/", "/monitor/api/room?roomId=x"];
    for (const path of paths) expect((await get(path, bearer)).status).toBe(404);
    await server.restart({ adminToken: ADMIN_TOKEN });
    for (const path of paths) {
      expect((await get(path)).status).toBe(401);
      expect((await get(path, { authorization: "Bearer wrong" })).status).toBe(401);
    }
    expect(String((await get("/monitor/", password)).bytes)).toContain("Colyseus Stats");
    const forHost = { method: "POST", headers: bearer };
    expect((await send(server.url, "/control/delete", forHost)).status).toBe(404);
  });

  it("show who is playing and how saving goes, and take no calls from other sites", async () => {
    await start({ adminToken: ADMIN_TOKEN });
    const api = server.newPlayer();
    const session = await play(api, (await api.continueGame("Ann")).id);
    await session.save();
    const lines = String((await get("/metrics", bearer)).bytes).split("\n");
    const metric = Object.fromEntries(lines.map((line) => line.replace("ascent_", "").split(" ")));
    expect(metric).toMatchObject({ players: "1", rooms: "1", save_failures_total: "0" });
    expect(Number(metric.commit_seconds_count)).toBeGreaterThan(0);
    expect(Number(metric.step_lateness_seconds_count)).toBeGreaterThan(0);
    expect(metric).toHaveProperty("oldest_unsaved_progress_seconds");

    const room = `/monitor/api/room?roomId=${session.room.roomId}`;
    expect((await get(room, { ...password, referer: "https://other.example/" })).status).toBe(403);
    const inspected = await get(room, { ...password, referer: `${server.url}/monitor/` });
    expect(inspected.json.clients).toHaveLength(1);
    await session.leave();
  });
});

it("no secret reaches the log, the disk or another player, even when requests fail", async () => {
  await start({ adminToken: ADMIN_TOKEN });
  const [owner, guest] = [server.newPlayer(), server.newPlayer()];
  const [{ id, invite }] = await partyOf(owner, guest);
  const inviteToken = codeOf(invite.url).split(".")[1];
  const session = await play(guest, id);
  const shownToGuest = JSON.stringify([session.state, await guest.games(), await guest.game(id)]);
  await session.leave();
  await get("/metrics", { authorization: `Bearer ${ADMIN_TOKEN}` });
  vi.spyOn(nodeDisk, "open").mockRejectedValue(new Error("the disk is gone"));
  const late = server.newPlayer();
  await expect(late.acceptInvite(codeOf(invite.url), "Late")).rejects.toThrow("Try again.");

  const log = server.logs.join("");
  expect(log).toContain("the disk is gone");
  const onDisk = JSON.stringify(filesIn(server.saves));
  for (const secret of [owner.secret, guest.secret, late.secret, ADMIN_TOKEN]) {
    expect(log + onDisk + shownToGuest).not.toContain(secret);
  }
  expect(log + shownToGuest).not.toContain(inviteToken);
  expect(shownToGuest).not.toContain(hashOf(owner.secret));
});
