import { cpSync } from "node:fs";
import { expect, onTestFinished, test } from "vitest";
import { EXPORT, expectFormatOneGames, expectMidGame, FORMAT_ONE } from "../support/formatOne.ts";
import { TestServer } from "../support/server.ts";

async function emptyServer() {
  const server = await TestServer.start();
  onTestFinished(() => server.close());
  return server;
}

test("a format 1 saves folder opens whole", async () => {
  const server = await emptyServer();
  await server.stop();
  cpSync(new URL("folder", FORMAT_ONE), server.saves, { recursive: true });
  await server.restart();
  await expectFormatOneGames(server.url);
});

test("a format 1 export imports whole", async () => {
  const owner = (await emptyServer()).newPlayer();
  const { id, notes } = await owner.importGame(new Blob([EXPORT]));
  expect(notes).toEqual([]);
  await expectMidGame(owner, id);
});
