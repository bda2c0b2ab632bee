import { afterAll, beforeAll, expect, test } from "vitest";
import { keyed } from "../support/keyedRequest.ts";
import { ServerProcess } from "../support/serverProcess.ts";
import { codeOf, partyOf } from "../support/serverRequests.ts";

let server: ServerProcess;
beforeAll(async () => {
  server = await ServerProcess.start();
});
afterAll(() => server.close());

test("every change is made once, for twins at the same moment and for a retry after a kill", async () => {
  const [owner, leaver, heir, newcomer] = Array.from({ length: 4 }, server.newPlayer);
  const [game, left, inheriting] = await partyOf(owner, leaver, heir);
  const spare = await owner.newGame({ playerName: "Owner" });
  const file = await owner.exportGame(game.id);
  const [start] = await owner.history(game.id);
  const at = `games/${game.id}`;
  const changes = [
    keyed(owner, "POST", "games", { playerName: "Owner" }),
    keyed(owner, "POST", "import", file),
    keyed(newcomer, "POST", "continue", { playerName: "New" }),
    keyed(newcomer, "POST", "invites", { code: codeOf(game.invite.url), playerName: "New" }),
    keyed(owner, "PATCH", at, { name: "First" }),
    keyed(owner, "PATCH", at, { name: "Second" }),
    keyed(owner, "POST", `${at}/restart`),
    keyed(owner, "POST", `${at}/restore`, { checkpoint: start.id }),
    keyed(owner, "PATCH", `${at}/history/${start.id}`, { name: "First", pinned: true }),
    keyed(owner, "PATCH", `${at}/history/${start.id}`, { name: "Second" }),
    keyed(owner, "POST", `${at}/invite`),
    keyed(leaver, "DELETE", `${at}/members/${left.memberId}`),
    keyed(owner, "DELETE", `games/${spare.id}`),
    keyed(owner, "POST", `games/${spare.id}/undelete`),
    keyed(owner, "POST", `${at}/owner`, { memberId: inheriting.memberId }),
    keyed(heir, "DELETE", `${at}/offer`),
    keyed(owner, "POST", `${at}/owner`, { memberId: inheriting.memberId }),
    keyed(heir, "POST", `${at}/offer`),
  ];
  const firsts = [];
  for (const change of changes) {
    const [first, twin] = await Promise.all([change(), change()]);
    expect(first.status, JSON.stringify(first.json)).toBe(200);
    expect(twin).toEqual(first);
    firsts.push(first);
  }
  const everything = () =>
    Promise.all([
      ...[owner, leaver, heir, newcomer].map((player) => player.games()),
      heir.game(game.id),
      heir.history(game.id),
    ]);
  const before = await everything();
  expect(before[0].slots.filter(Boolean)).toHaveLength(3);
  expect(before[3].slots.filter(Boolean)).toHaveLength(1);
  expect(before[5].flatMap(({ undoes }) => undoes ?? [])).toEqual(["restore", "restart"]);

  await server.restart();
  // Backwards, so that any change made again would leave its mark.
  for (const [index, change] of [...changes.entries()].reverse()) {
    const { status, json } = await change();
    expect([index, status, json.id]).toEqual([index, 200, firsts[index].json.id]);
  }
  expect(await everything()).toEqual(before);
});

test("a retry is answered although the first try took the last slot", async () => {
  const player = server.newPlayer();
  for (let count = 0; count < 3; count++) await player.newGame({ playerName: "Ann" });
  const create = keyed(player, "POST", "games", { playerName: "Ann" });
  const first = await create();
  expect(await create()).toEqual(first);
  expect(first.status).toBe(200);
});

test("a key belongs to one player and one request", async () => {
  const [ann, ben] = [server.newPlayer(), server.newPlayer()];
  const body = { playerName: "Ann" };
  const create = keyed(ann, "POST", "games", body, "shared");
  const { json: game } = await create();
  expect((await keyed(ben, "POST", "games", body, "shared")()).json.id).not.toBe(game.id);
  expect((await create({ body: { playerName: "Other" } })).json.error).toMatch(/different request/);
  expect((await keyed(ann, "POST", "games", body, "x".repeat(256))()).status).toBe(400);
  expect((await ann.games()).slots.filter(Boolean)).toHaveLength(1);
});
