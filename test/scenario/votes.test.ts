import { afterEach, beforeEach, expect, test } from "vitest";
import { TestServer } from "../support/server.ts";
import { Table } from "../support/table.ts";
import { until } from "../support/until.ts";

let server = null;
let table = null;
beforeEach(async () => {
  server = await TestServer.start();
  table = await Table.lay(server, 3);
});
afterEach(async () => {
  await table.clear();
  await server.close();
});

const hasNotice = (session, kind) => session.notices.some((notice) => notice.kind === kind);

test("guests vote a load through across a restart, and the owner who was away can undo it", async () => {
  const [asker, voter] = [await table.sit(1), await table.sit(2)];
  await asker.save();
  const [saved] = await asker.api.history(table.id);
  await asker.act({ type: "buyUpgrade", id: "endurance" });
  expect(await asker.act({ type: "askForLoad", checkpoint: saved.id })).toEqual({ ok: true });

  await server.stop();
  await until(() => voter.status !== "playing");
  await server.restart();
  await until(() => [asker, voter].every(({ status }) => status === "playing"));
  expect(voter.state.world.vote.toJSON()).toMatchObject({ agreed: 1, needed: 2 });
  expect(asker.sheet.gold).toBe(30);
  await voter.act({ type: "vote", agrees: true });
  await until(() => hasNotice(asker, "restored") && asker.sheet.gold === 50);
  expect(asker.state.world.vote.memberId).toBe("");

  const [owner] = table.apis;
  const undo = (await owner.history(table.id)).find(({ kind }) => kind === "undo");
  expect(undo.by).toBe("P1");
  await owner.restore(table.id, undo.id);
  await until(() => asker.sheet.gold === 30);
});

test("an agreed load of a checkpoint that does not exist changes nothing, and says so", async () => {
  const guest = await table.sit(1);
  await guest.act({ type: "askForLoad", checkpoint: "999" });
  await until(() => hasNotice(guest, "refused"));
  expect([hasNotice(guest, "restored"), guest.status]).toEqual([false, "playing"]);
});
