import { setTimeout as delay } from "node:timers/promises";
import { Client } from "@colyseus/sdk";
import { afterAll, afterEach, beforeAll, beforeEach, expect, test } from "vitest";
import { z } from "zod";
import { hashOf } from "../../server/access/secrets.ts";
import { openPostgresStore, SaveEngine } from "../../server/durable/index.ts";
import { Button } from "../../shared/movement/buttons.ts";
import { ClientMessage } from "../../shared/protocol/messages.ts";
import { GameState } from "../../shared/protocol/state/game.ts";
import { codeOf } from "../support/serverRequests.ts";
import { Table } from "../support/table.ts";
import { Cluster, until } from "./support/cluster.ts";

const cluster = new Cluster();
let table: Table;

beforeAll(async () => {
  await cluster.start(2);
  await cluster.logWrites();
});
afterAll(() => cluster.close());

beforeEach(async () => {
  table = await Table.lay(cluster, 4);
});
afterEach(async () => {
  await cluster.revive();
  await table.clear();
  expect(await cluster.clashingWrites()).toEqual([]);
});

async function sitOwner() {
  const session = await table.sit(0);
  const holder = cluster.nodeOf(session);
  return { session, holder, other: cluster.othersThan(holder)[0] };
}

const manualSavers = async () =>
  (await table.apis[0].history(table.id))
    .filter(({ kind }) => kind === "manual")
    .map(({ by }) => by);

test("four players who open a game together, through different nodes, meet in one room", async () => {
  const sessions = await Promise.all(
    table.apis.map((api, index) => table.sit(index, cluster.nodes[index % 2].direct(api))),
  );
  expect(new Set(sessions.map(({ room }) => room.roomId)).size).toBe(1);
});

test("a stalled node cannot save over the node that took its game", async () => {
  const { session, holder, other } = await sitOwner();
  const staleRoomId = session.room.roomId;

  holder.freeze();
  // Waits in the frozen node's socket, to be acted on when it wakes.
  const staleSave = session.save();
  const friend = await table.sit(1, other.direct(table.apis[1]));
  expect(friend.room.roomId).not.toBe(staleRoomId);
  expect(await friend.save()).toEqual({ ok: true });
  await until(() => other.holds(session));

  holder.thaw();
  await until(async () => (await holder.metric("ascent_rooms")) === 0);
  expect((await staleSave).ok).toBe(false);
  expect(await manualSavers()).toEqual(["P1"]);
});

test("a friend who joins during a pause of three seconds reaches the same room", async () => {
  const [holder, other] = cluster.nodes;
  // A bare client, because a session gives a silent room up after about as long.
  const seat = await holder.direct(table.apis[0]).seat(table.id);
  const room = await new Client(holder.server.url).consumeSeatReservation(seat, GameState);
  room.onMessage("*", () => {});
  await room.request(ClientMessage.save);

  holder.freeze();
  const friend = table.approach(1, other.direct(table.apis[1]));
  await delay(3000);
  holder.thaw();

  await until(() => friend.status === "playing");
  expect(friend.room.roomId).toBe(room.roomId);
  await room.leave();
});

test("a killed node's lease and listing need no cleaning up", async () => {
  const { session, holder, other } = await sitOwner();
  await session.save();

  await holder.server.kill("SIGKILL");
  await until(() => other.holds(session));
  expect(await manualSavers()).toEqual(["P0"]);

  await holder.restart();
  const friend = await table.sit(1, holder.direct(table.apis[1]));
  expect(friend.room.roomId).toBe(session.room.roomId);
});

test("a node that is stopped hands on even the last step, with Redis away too", async () => {
  const { session, holder, other } = await sitOwner();
  const body = () => session.sync.body;
  session.buttons = Button.right;
  await until(() => body().vx > 0);
  session.buttons = 0;
  await until(() => body().vx === 0);
  const stoppedAt = body().x;

  await cluster.redis.crash();
  expect(await holder.server.kill("SIGTERM")).toBe(0);
  await until(() => other.holds(session));
  expect(body().x).toBe(stoppedAt);
});

test("a frozen Redis stops nobody from opening, saving or leaving a game", async () => {
  cluster.redis.freeze();
  const session = await table.sit(0, cluster.nodes[0].direct(table.apis[0]));
  expect(await session.save()).toEqual({ ok: true });
  await session.leave();
  const friend = await table.sit(1, cluster.nodes[1].direct(table.apis[1]));
  expect(await friend.save()).toEqual({ ok: true });
});

test("a member removed while Redis is down is sent out once it is back", async () => {
  const { other } = await sitOwner();
  const friend = await table.sit(1);

  await cluster.redis.crash();
  await other.direct(table.apis[0]).removeMember(table.id, friend.memberId);
  await cluster.redis.start();

  await until(() => friend.ending);
  expect(friend.ending.reason).toBe("removed");
});

test("the owner loads a checkpoint and deletes the game through a node that does not hold it", async () => {
  const { session, other } = await sitOwner();
  const owner = other.direct(table.apis[0]);

  await owner.restore(table.id, "latest");
  await until(() => session.notices.some(({ kind }) => kind === "restored"));
  expect(session.rejoins).toBe(0);

  await owner.deleteGame(table.id);
  await until(() => session.ending);
  expect(session.ending.reason).toBe("deleted");
});

const refusalsOf = (results) =>
  results.filter(({ status }) => status === "rejected").map(({ reason }) => reason.code);

test("new games asked of both nodes at once fill a player's slots and no more", async () => {
  const player = cluster.newPlayer();
  const results = await Promise.allSettled(
    Array.from({ length: 12 }, (_, index) =>
      cluster.nodes[index % 2].direct(player).newGame({ playerName: "P" }),
    ),
  );
  expect(refusalsOf(results)).toEqual(Array(8).fill("no_free_slot"));
  const made = results.flatMap(({ value }) => value?.id ?? []);
  expect((await player.games()).slots.map(({ id }) => id).sort()).toEqual(made.sort());
});

test("a node that has just started leaves alone a slot that another is still filling", async () => {
  const [node] = cluster.nodes;
  const player = node.direct(cluster.newPlayer());
  await player.newGame({ playerName: "P" });
  const saves = new SaveEngine({ store: await openPostgresStore(cluster.database) });
  const bookmark = { id: "being-written", slot: 1, at: Date.now(), pending: true };
  await saves
    .entries(z.any())
    .update(`player-${hashOf(player.secret)}`, (it) => ({ ...it, games: [...it.games, bookmark] }))
    .finally(() => saves.close());

  await node.restart();
  const second = player.newGame({ playerName: "P", slot: 1 });
  await expect(second).rejects.toMatchObject({ code: "no_free_slot" });
});

test("an invite followed on both nodes at once fills the party and no more", async () => {
  const code = codeOf((await table.apis[0].game(table.id)).invite.url);
  const results = await Promise.allSettled(
    Array.from({ length: 20 }, (_, index) =>
      cluster.nodes[index % 2].direct(cluster.newPlayer()).acceptInvite(code, `G${index}`),
    ),
  );
  expect(refusalsOf(results)).toEqual(Array(8).fill("party_full"));
  expect((await table.apis[0].game(table.id)).members).toHaveLength(16);
});

test("Continue, sent by a new player to both nodes at once, starts one game", async () => {
  for (let round = 0; round < 10; round++) {
    const player = cluster.newPlayer();
    const games = await Promise.all(
      cluster.nodes.map((node) => node.direct(player).continueGame("P")),
    );
    expect(games[1].id).toBe(games[0].id);
    expect((await player.games()).slots.filter(Boolean)).toHaveLength(1);
  }
});
