// The process of one greedy client, which ends with its parent. Given no name, it lists them.
import { connect } from "node:net";
import { setTimeout as delay } from "node:timers/promises";
import { Protocol } from "@colyseus/core";
import { LIMITS } from "../../../shared/protocol/limits.ts";
import { ClientMessage } from "../../../shared/protocol/messages.ts";
import { playerAt } from "../../support/addresses.ts";
import { codeOf } from "../../support/serverRequests.ts";
import { savedPotion } from "../../support/table.ts";
import { bareColyseus } from "../hosting/clients/bareColyseus.ts";
import { Tally } from "../hosting/replay.ts";

const [url, name] = process.argv.slice(2);
const newPlayer = () => playerAt({ url }, "203.0.113.66");
const times = (count, make) => Promise.allSettled(Array.from({ length: count }, make));

const fileOf = (world) =>
  new Blob([JSON.stringify({ type: "ascent-save", format: 1, world, characters: { ann: {} } })]);
const bulkyFile = () => fileOf({ bulk: new Array(37_000).fill("x".repeat(97)) });
/** The largest save that the game can use. */
const fullestFile = () =>
  fileOf({
    droppedLoot: Array.from({ length: 2 * LIMITS.groundItems }, (_, index) => ({
      level: "level1",
      x: 20.5 + (index % 4),
      y: 50,
      item: savedPotion(0),
    })),
  });

async function partyIn(owner, id) {
  const code = codeOf((await owner.game(id)).invite.url);
  const guests = Array.from({ length: LIMITS.playersOnline - 1 }, newPlayer);
  for (const guest of guests) await guest.acceptInvite(code, "Greedy");
  return [owner, ...guests].map((api) => ({ api, id }));
}

async function imported(file) {
  const api = newPlayer();
  return { api, id: (await api.importGame(file)).id };
}

/** Comes back whenever it is disconnected. */
async function pressSave({ api, id }, perSecond) {
  for (;;) {
    try {
      const options = { patchCode: Protocol.ROOM_DATA_BYTES, onMessage() {} };
      const client = await bareColyseus(url, await api.seat(id), new Tally(), options);
      while (client.socket.readyState === client.socket.OPEN) {
        void client.request(ClientMessage.save, null);
        await delay(1000 / perSecond);
      }
    } catch {
      await delay(500);
    }
  }
}

async function fourTabsSaving(file) {
  const { api, id } = await imported(file);
  for (const tab of await partyIn(api, id)) void pressSave(tab, 100);
}

const manySocketsSaving = (perSecond) => () =>
  times(50, async () => {
    const owner = newPlayer();
    const { id } = await owner.newGame({ playerName: "Greedy" });
    for (const tab of await partyIn(owner, id)) void pressSave(tab, perSecond);
  });

const GREED = {
  bulkyImportSaving: () => fourTabsSaving(bulkyFile()),
  fullestGameSaving: () => fourTabsSaving(fullestFile()),
  async fullestGameLoading() {
    const game = await imported(fullestFile());
    void pressSave(game, 20);
    for (;;) await times(50, () => game.api.restore(game.id, "latest")).then(() => delay(500));
  },
  fullestGamesOpening: () =>
    times(60, async () => {
      const game = await imported(fullestFile());
      void pressSave(game, 20);
      for (;;) await game.api.exportGame(game.id).catch(() => delay(500));
    }),
  manySocketsFlooding: manySocketsSaving(100),
  manySocketsJustUnderTheLimit: manySocketsSaving(28),
  silentConnections() {
    const open = () =>
      connect(Number(new URL(url).port), "127.0.0.1")
        .on("error", () => {})
        .on("close", () => setTimeout(open, 200))
        .resume();
    for (let count = 0; count < 1100; count++) open();
  },
};

process.on("disconnect", () => process.exit());
if (name) await GREED[name]();
else process.send(Object.keys(GREED));
