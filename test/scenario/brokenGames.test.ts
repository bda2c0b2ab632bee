import { join } from "node:path";
import { afterEach, beforeEach, describe, expect, it, vi } from "vitest";
import { z } from "zod";
import { GameSession } from "../../client/net/session.ts";
import { defineSave, openFileStore, Saves, sectionsOf } from "../../server/durable/storage.ts";
import { Game } from "../../server/game/game.ts";
import { ascentSave } from "../../server/game/save.ts";
import { savesCommand, savesJson } from "../support/savesCommand.ts";
import { TestServer } from "../support/server.ts";
import { filesIn, outcomeOf, partyOf, play } from "../support/serverRequests.ts";
import { until } from "../support/until.ts";

let server: TestServer;
beforeEach(async () => {
  server = await TestServer.start();
});
afterEach(() => {
  vi.restoreAllMocks();
  return server.close();
});

/** A game with a purchase in it, on which the test's faulty rule then trips. */
async function gameWithPurchase() {
  const ann = server.newPlayer();
  const [{ id }] = await partyOf(ann);
  const session = await play(ann, id);
  const startingGold = session.sheet.gold;
  await session.act({ type: "buyUpgrade", id: "endurance" });
  await session.save();
  await session.leave();
  await server.restart();
  const trip = (characters) => {
    if (characters.some(({ gold }) => gold < startingGold)) throw new TypeError("A faulty rule");
  };
  return { ann, id, trip };
}

const FAULTS = {
  "at every step"(trip) {
    const { tick } = Game.prototype;
    vi.spyOn(Game.prototype, "tick").mockImplementation(function (...call) {
      trip(this.world.online);
      return tick.apply(this, call);
    });
  },
  "as it is restored"(trip) {
    const { restore } = ascentSave;
    vi.spyOn(ascentSave, "restore").mockImplementation((document) => {
      trip(Object.values(document.characters));
      return restore(document);
    });
  },
};

describe("a game whose rules throw", () => {
  it.each(Object.keys(FAULTS))(
    "%s ends with a message, and a checkpoint mends it",
    async (when) => {
      const { ann, id, trip } = await gameWithPurchase();
      const bo = server.newPlayer();
      const bystander = await play(bo, (await bo.continueGame("Bo")).id);
      FAULTS[when](trip);

      const session = new GameSession(ann, id);
      await until(() => session.ending);
      expect(session.ending).toEqual({
        reason: "broken",
        message: expect.stringContaining("You can load an earlier checkpoint"),
      });
      expect(await outcomeOf(ann.seat(id))).toBe("broken");
      await ann.restore(id, (await ann.history(id)).at(-1).id);
      const mended = await play(ann, id);
      expect([await mended.save(), bystander.rejoins]).toEqual([{ ok: true }, 0]);
      await Promise.all([mended.leave(), bystander.leave()]);
    },
  );
});

it("saves list calls no game ok that cannot be opened", async () => {
  const { id, trip } = await gameWithPurchase();
  const [sound] = await partyOf(server.newPlayer());
  FAULTS["as it is restored"](trip);
  const statuses = (await savesJson(server, "list")).map((game) => [game.id, game.status]);
  expect(Object.fromEntries(statuses)).toEqual({ [id]: "damaged", [sound.id]: "ok" });
});

describe("another game's saves", () => {
  it.each([{}, { name: "pond" }])("are refused and left untouched (%o)", async (naming) => {
    const pond = { saves: join(server.folder, "pond") };
    const definition = defineSave({
      ...naming,
      format: 1,
      sections: [sectionsOf().worldField("fish", z.int())],
      createWorld: () => ({ fish: 3 }),
      createCharacter: () => ({}),
    });
    const saves = new Saves({ store: await openFileStore(pond.saves), definition });
    await saves.create({ id: "slot" });
    await saves.close();
    const before = filesIn(pond.saves);

    const commands = [
      ["list"],
      ["restore", "slot", "1"],
      ...["show", "history", "export", "link", "delete"].map((name) => [name, "slot"]),
    ];
    for (const words of commands) {
      await expect(savesCommand(pond, ...words), words[0]).rejects.toThrow("another game");
    }
    expect(await savesJson(pond, "verify")).toMatchObject({ ok: true, saves: 1 });
    expect(filesIn(pond.saves)).toEqual(before);
    await expect(server.restart(pond)).rejects.toThrow("another game");
  });
});
