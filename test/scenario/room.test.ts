import { matchMaker } from "@colyseus/core";
import { Client } from "@colyseus/sdk";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { Api } from "../../client/net/api.ts";
import { LEVELS } from "../../shared/content/levels/index.ts";
import { Button } from "../../shared/movement/buttons.ts";
import { TILE } from "../../shared/movement/units.ts";
import { LIMITS } from "../../shared/protocol/limits.ts";
import { motionX } from "../../shared/protocol/motion.ts";
import { TestServer } from "../support/server.ts";
import { slowLink } from "../support/slowLink.ts";
import { savedPotion, Table } from "../support/table.ts";
import { until } from "../support/until.ts";

let server = null;
let table = null;
beforeEach(async () => {
  server = await TestServer.start({ debug: true });
  table = await Table.lay(server, 5);
});
afterEach(async () => {
  await table.clear();
  await server.close();
  vi.restoreAllMocks();
});

const roomOf = (session) => matchMaker.getLocalRoomById(session.room.roomId);
const potionsOf = ({ sheet }) =>
  sheet.slots.reduce((sum, item) => sum + (item.kind === "SPEED_BUFF" ? item.quantity : 0), 0);
const potionKeys = ({ stage }) =>
  [...stage.pickups].filter(([, item]) => item.kind === "SPEED_BUFF" && item.tier === 3);
const givePotion = (document, [id]) => {
  const potion = { ...savedPotion(4), consumableTier: 3 };
  document.characters[id] = { inventory: { items: [potion] } };
};

async function expectMatchesServer(session) {
  await expect
    .poll(
      () => {
        roomOf(session).loop.mirror.settle();
        const { stages, sheets, world, members } = roomOf(session).state.toJSON();
        const { level } = members[session.memberId];
        const truth = {
          world,
          members,
          stages: { [level]: stages[level] },
          sheets: { [session.memberId]: sheets[session.memberId] },
        };
        const { world: w, members: m, stages: s, sheets: own } = session.state.toJSON();
        expect({ world: w, members: m, stages: s, sheets: own }).toEqual(truth);
        return true;
      },
      { timeout: 10_000, interval: 7 },
    )
    .toBe(true);
}

test("a friend sees a player run, and the player's own body needs no word from the server", async () => {
  const [runner, friend] = [await table.sit(0), await table.sit(1)];
  const seenX = () => motionX(friend.stage.heroes.get(runner.memberId).motion);
  const startX = runner.body.x;
  runner.buttons = Button.left;
  await until(() => seenX() < startX - 300);
  runner.buttons = 0;
  await until(() => runner.body.vx === 0 && Math.abs(seenX() - runner.body.x) < 16);
  expect(runner.corrections).toBe(0);

  const latecomer = await table.sit(2);
  const seenLate = motionX(latecomer.stage.heroes.get(runner.memberId).motion);
  expect(Math.abs(seenLate - runner.body.x)).toBeLessThan(16);
});

test("through a link with 150 ms of round trip, running and jumping need no correction", async () => {
  const link = await slowLink(server.url, () => 75);
  const player = await table.sit(0, new Api(link.url, table.apis[0].secret));
  // The first packets are stamped before the client knows its distance from the server.
  await until(() => player.sync.packet > 1);
  const { left, right, jump } = Button;
  for (const buttons of [left, left | jump, 0, jump, right, right | jump, right, left | jump, 0]) {
    player.buttons = buttons;
    const endStep = player.step + 14;
    await until(() => player.step >= endStep);
  }
  const lastStep = player.step;
  await until(() => player.sync.step > lastStep);
  expect(player.body.jumps).toBeGreaterThan(1);
  expect(player.corrections).toBe(0);
  await player.leave();
  link.close();
});

test("a request to a server that has gone silent fails as soon as the rejoin begins", async () => {
  let delayMs = 0;
  const link = await slowLink(server.url, () => delayMs);
  const player = await table.sit(0, new Api(link.url, table.apis[0].secret));
  delayMs = 10_000;
  const answered = vi.fn();
  void player.save().then(answered);
  await until(() => player.status === "reconnecting");
  const answers = [...answered.mock.calls];
  await player.leave();
  link.close();
  expect(answers).toEqual([[{ ok: false, reason: "The server did not answer." }]]);
});

test("players in different levels each receive only their own level and sheet", async () => {
  const errors = vi.spyOn(console, "error");
  const [stays, roams] = [await table.sit(0), await table.sit(1)];
  for (const level of ["level2", "level1", "labyrinth-1-0_0", "level1", "level3"]) {
    expect(await roams.act({ type: "tp", level })).toEqual({ ok: true });
    await until(() => roams.level.id === level);
    await expectMatchesServer(roams);
    await expectMatchesServer(stays);
  }
  expect(await table.apis[0].history(table.id)).toHaveLength(1);
  expect(errors).not.toHaveBeenCalled();
});

test("a level at the ground-item limit reaches four late joiners whole", async () => {
  const warnings = vi.spyOn(console, "warn");
  await table.rewrite(({ world }) => {
    world.droppedLoot = Array.from({ length: LIMITS.groundItems }, (_, index) => ({
      level: "level1",
      x: 20.5 + (index % 4),
      y: 50,
      item: savedPotion(0),
    }));
  });
  const players = await Promise.all([0, 1, 2, 3].map((index) => table.sit(index)));
  for (const player of players) {
    expect(player.stage.pickups.size).toBeGreaterThanOrEqual(LIMITS.groundItems);
    await expectMatchesServer(player);
  }
  expect(warnings).not.toHaveBeenCalled();
});

test("an item that goes from bag to ground to bag within a tick stays one item", async () => {
  const errors = vi.spyOn(console, "error");
  await table.rewrite(givePotion);
  const [giver, taker] = [await table.sit(0), await table.sit(1)];
  const joining = table.sit(2);
  const { game } = roomOf(giver).loop;
  const act = (memberId, action) => game.tick([{ type: "act", memberId, action }], 0).outcomes[0];
  const handOver = (from, to) => {
    const slot = game.character(from).slots.findIndex((item) => item?.tier === 3) + 1;
    expect(act(from, { type: "drop", slot }).ok).toBe(true);
    const id = [...game.character(to).stage.pickups.byKey.keys()].at(-1);
    expect(act(to, { type: "pickUp", id }).ok).toBe(true);
  };
  handOver(giver.memberId, giver.memberId);
  handOver(giver.memberId, taker.memberId);
  const players = [giver, taker, await joining];
  await taker.act({ type: "tp", level: "level2" });
  for (const player of players) await expectMatchesServer(player);
  expect(players.map(potionsOf)).toEqual([0, 1, 0]);
  expect(potionKeys(giver)).toEqual([]);
  expect(errors).not.toHaveBeenCalled();
});

test("of five who ask at once, four share one room and the fifth is told the party is full", async () => {
  const sessions = [0, 1, 2, 3, 4].map((index) => table.approach(index));
  await until(() => sessions.every(({ status }) => status === "playing" || status === "ended"));
  const playing = sessions.filter(({ status }) => status === "playing");
  expect(new Set(playing.map(({ room }) => room.roomId)).size).toBe(1);
  expect(sessions.flatMap(({ ending }) => ending?.reason ?? [])).toEqual(["party_full"]);
});

test("a second tab takes the character over, and the first is told and stays away", async () => {
  await table.rewrite(givePotion);
  const first = await table.sit(0);
  for (const index of [1, 2, 3]) await table.sit(index);
  const second = await table.sit(0);
  await until(() => first.status === "ended");
  expect(first.ending.reason).toBe("otherTab");
  await expectMatchesServer(second);
  expect(second.stage.heroes.size).toBe(4);
  expect(potionsOf(second)).toBe(1);
  expect(second.rejoins).toBe(0);
});

test("a tab that backs out while it is joining does not take the character over", async () => {
  const playing = await table.sit(0);
  const asked = vi.spyOn(table.apis[0], "seat");
  const connected = vi.spyOn(Client.prototype, "consumeSeatReservation");
  await table.approach(0).leave();
  await until(() => asked.mock.settledResults[0]?.type === "fulfilled");
  expect(connected).not.toHaveBeenCalled();
  expect(await playing.save()).toEqual({ ok: true });
});

test("buying, leaving and rejoining at once while a friend stays charges once", async () => {
  await table.rewrite((document, [id]) => {
    document.characters[id] = { position: { posX: 5.5, posY: 52 } };
  });
  await table.sit(1);
  const buyer = await table.sit(0);
  const { gold } = buyer.sheet;
  const { price } = buyer.sheet.shop[0];
  expect((await buyer.act({ type: "buyItem", slot: 1 })).ok).toBe(true);
  await buyer.leave();
  const back = await table.sit(0);
  expect(back.sheet.gold).toBe(gold - price);
  expect(back.sheet.slots.filter(({ kind }) => kind === "HEALTH_POTION")).toHaveLength(1);
  expect((await back.act({ type: "buyItem", slot: 1 })).ok).toBe(false);
});

test("a menu stops the game for one player, and not for two", async () => {
  const player = await table.sit(0);
  await player.pause(true);
  await until(() => player.state.paused);
  const { playSteps } = roomOf(player).loop.game.world;
  const { step } = player.state;
  await until(() => player.state.step > step + 6);
  expect(roomOf(player).loop.game.world.playSteps).toBe(playSteps);
  await table.sit(1);
  await until(() => !player.state.paused && roomOf(player).loop.game.world.playSteps > playSteps);
});

test("Save answers only once the checkpoint is on disk, and an action only once its change is", async () => {
  const player = await table.sit(0);
  await until(() => player.state.saveMark === "saved");
  const marks = new Set();
  player.on("tick", () => marks.add(player.state.saveMark));
  await player.act({ type: "tp", level: "level2" });
  expect([...marks]).toEqual(["saved"]);
  expect((await table.saved()).characters[player.memberId].level).toBe("level2");

  await player.act({ type: "tp", level: "level3" });
  expect(await player.save()).toEqual({ ok: true });
  expect((await table.saved()).characters[player.memberId].level).toBe("level3");
  expect((await table.apis[0].history(table.id))[0]).toMatchObject({ kind: "manual", by: "P0" });
});

test("a door taken in the instant of leaving is still a checkpoint", async () => {
  const { id, x, y } = LEVELS[0].doors.find(({ toLevel }) => toLevel.startsWith("nether"));
  await table.rewrite((document, [owner]) => {
    document.characters[owner] = { position: { posX: x / TILE, posY: y / TILE } };
  });
  const player = await table.sit(0);
  const room = roomOf(player);
  room.loop.submit({ type: "act", memberId: player.memberId, action: { type: "enterDoor", id } });
  await room.disconnect();
  expect((await table.apis[0].history(table.id))[0].kind).toBe("door");
});

test("a room whose step throws closes without saving it, and its players come back", async () => {
  const other = await Table.lay(server);
  const [player, bystander] = [await table.sit(0), await other.sit(0)];
  await player.save();
  const { gold } = player.sheet;
  const { game } = roomOf(player).loop;
  game.tick = () => {
    game.character(player.memberId).gold = 9999;
    throw new Error("a fault in the rules");
  };
  await until(() => player.rejoins === 1 && player.sheet);
  expect(player.sheet.gold).toBe(gold);
  expect(bystander).toMatchObject({ status: "playing", rejoins: 0 });
  await other.clear();
});
