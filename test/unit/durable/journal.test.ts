import { appendFileSync, cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { openFileStore, Saves } from "../../../server/durable/storage.ts";
import { silentLogger as logger } from "../../support/records.ts";
import { tempFolder } from "../../support/tempFolder.ts";
import { troubledDisk } from "../../support/troubledDisk.ts";
import { until } from "../../support/until.ts";
import { earn, purse } from "./purse.ts";

const IDS = ["ann", "bo", "cy"];

async function open(folder, options = {}) {
  const store = await openFileStore(folder, { logger, ...options });
  const saves = new Saves({ store, definition: purse(), logger });
  onTestFinished(() => saves.close());
  const golds = () =>
    Promise.all(IDS.map(async (id) => (await saves.read(id)).document.world.gold));
  return { saves, golds };
}

async function inPlay(options = {}) {
  const folder = tempFolder();
  const { saves, golds } = await open(folder, options);
  const games = [];
  for (const id of IDS) games.push(await saves.create({ id }).then(() => saves.open(id)));
  onTestFinished(() => Promise.all(games.map((game) => game.close())));
  const earnAll = (gold) => Promise.all(games.map((game) => earn(game, gold).flush()));
  /** The folder as a kill would leave it now. */
  const killed = () => {
    const copy = tempFolder();
    cpSync(folder, copy, { recursive: true });
    return copy;
  };
  return { folder, saves, golds, games, earnAll, killed };
}

const journalOf = (folder) =>
  readdirSync(join(folder, "journal")).map((name) => join(folder, "journal", name));

function rot(path, text) {
  writeFileSync(
    path,
    readFileSync(path, "utf8").replace(text, (found) => `${found}9`),
  );
}

test("the changes of all games share one write, whose size is that of the changes", async () => {
  const disk = troubledDisk();
  const { folder, games, earnAll } = await inPlay();
  await earnAll(1);
  disk.writes.length = 0;
  await Promise.all(
    games.flatMap((game) => Array.from({ length: 50 }, () => earn(game, 2).flush())),
  );
  expect(disk.writes).toEqual(journalOf(folder));
  const lines = readFileSync(disk.writes[0], "utf8").trim().split("\n").map(JSON.parse);
  expect(lines.slice(3).map(({ edits }) => edits)).toEqual(Array(3).fill([[["world", "gold"], 2]]));
});

test("a torn tail is no damage", async () => {
  const { earnAll, killed } = await inPlay();
  await earnAll(1);
  const folder = killed();
  appendFileSync(
    journalOf(folder)[0],
    '{"checksum":"0000\0\0\0\n\0"save":"ann","run":"x","number":2',
  );
  const { saves, golds } = await open(folder);
  expect([await golds(), (await saves.verify()).problems]).toEqual([[1, 1, 1], []]);
});

test.each([
  ["in the middle of its changes", 4],
  ["in its last change", 2],
])("damage %s costs one game alone, is reported, and is kept", async (_, lastGold) => {
  const { games, earnAll, killed } = await inPlay();
  for (const gold of [1, 2]) await earnAll(gold);
  for (const gold of [3, 4]) {
    await Promise.all(
      games.map((game) => earn(game, game.id === "bo" && lastGold < 4 ? 2 : gold).flush()),
    );
  }
  const folder = killed();
  rot(journalOf(folder)[0], /"save":"bo".*"gold"\],2/);
  const reader = await open(folder, { readOnly: true });
  expect(await reader.golds()).toEqual([4, 1, 4]);
  expect((await reader.saves.verify()).problems.map(({ id }) => id)).toEqual(["", "bo"]);

  // A start and a stop with nobody there to be told leave the damage as it is.
  await (await open(folder)).saves.close();
  const { saves, golds } = await open(folder);
  const bo = await saves.open("bo");
  expect(bo.damage).toEqual([expect.stringContaining("journal")]);
  await earn(bo, 7).close();
  await saves.close();
  expect([await golds(), (await reader.saves.verify()).problems]).toEqual([[4, 7, 4], []]);
  expect(journalOf(folder).filter((path) => !path.endsWith(".damaged"))).toEqual([]);
  expect(journalOf(folder)).not.toEqual([]);
});

test("entries are set aside, not applied, if an older copy of their game was put in place", async () => {
  const { folder, games, earnAll, killed } = await inPlay();
  await earnAll(1);
  await games[0].checkpoint("door");
  const older = killed();
  await earnAll(2);
  await games[0].checkpoint("door");
  await earnAll(3);
  const restored = killed();
  rmSync(join(restored, "games", "ann"), { recursive: true });
  cpSync(join(older, "games", "ann"), join(restored, "games", "ann"), { recursive: true });

  const { saves, golds } = await open(restored);
  expect(await golds()).toEqual([1, 3, 3]);
  await saves.close();
  expect(await golds()).toEqual([1, 3, 3]);
  expect(journalOf(restored)).toEqual([expect.stringMatching(/ann\.jsonl\.\w+\.damaged$/)]);
  expect(journalOf(folder)).toHaveLength(1);
});

test("the journal makes up for a newest record that has rotted", async () => {
  const { games, earnAll, killed } = await inPlay();
  await earnAll(1);
  await earn(games[0], 2).flush();
  await games[0].checkpoint("door");
  await earnAll(3);
  const folder = killed();
  rot(join(folder, "games", "ann", "checkpoints.jsonl"), '"gold":2');
  const { saves, golds } = await open(folder, { readOnly: true });
  expect([await golds(), (await saves.describe("ann")).status]).toEqual([[3, 3, 3], "recovered"]);
});

test("the journal stays short although a game is idle, and a reader beside it misses nothing", async () => {
  const { folder, games, earnAll } = await inPlay({ segmentBytes: 500 });
  const reader = await open(folder, { readOnly: true });
  await earnAll(1);
  const [first] = journalOf(folder);
  for (let gold = 2; gold <= 60; gold++) {
    await Promise.all([earn(games[0], gold).flush(), earn(games[1], gold).flush()]);
    expect(await reader.golds()).toEqual([gold, gold, 1]);
  }
  await until(() => journalOf(folder).length <= 6 && !journalOf(folder).includes(first));
});

test("a record that is stuck holds up no commit, of its own game or another", async () => {
  const disk = troubledDisk();
  const { games, earnAll, golds } = await inPlay();
  disk.isHeld = (path) => path.includes("games");
  disk.hold();
  const doors = games.map((game) => earn(game, 1).checkpoint("door"));
  await earnAll(2);
  expect(await golds()).toEqual([2, 2, 2]);
  disk.release();
  await Promise.all(doors);
  expect(await golds()).toEqual([2, 2, 2]);
});
