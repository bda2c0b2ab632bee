import { describe, expect, test } from "vitest";
import { buildWorld } from "../../../shared/content/levels/buildWorld.ts";
import * as maps from "../../../shared/content/levels/maps/index.ts";
import { parseLevel } from "../../../shared/content/levels/parseLevel.ts";
import { Tile, tileAt } from "../../../shared/movement/grid.ts";
import { standingIn } from "../../../shared/movement/units.ts";
import * as survey from "./surveys.ts";

const cellar = (rows, legend = {}) => ({
  id: "cellar",
  name: "Cellar",
  region: "underworld",
  rows,
  legend,
});
const withRow = (row, legend) => cellar(["     ", row, "#####"], legend);

describe("a level file", () => {
  test("gives tiles, decor and markers whose ids do not depend on their place", () => {
    const level = parseLevel(cellar(["   H=", "@!AH ", "####^"], { A: { loot: "jar" } }));
    expect(level.spawn).toEqual(standingIn(0, 1));
    expect(level.decor).toEqual([{ ...standingIn(1, 1), kind: "torch" }]);
    expect(level.lootSpots).toEqual([{ ...standingIn(2, 1), id: "cellar:jar" }]);
    const column = (index) => [0, 1, 2].map((row) => tileAt(level.grid, index, row));
    expect(column(3)).toEqual([Tile.ladder | Tile.platform, Tile.ladder, Tile.solid]);
    expect(column(4)).toEqual([Tile.platform, Tile.empty, Tile.hazard]);
  });

  const jar = { loot: "jar" };
  test.each([
    [', row 2, column 3: "?" is not in the legend', withRow("@ ?  ")],
    [", row 2, column 4: this row is 3 tiles wide, but the first is 5", withRow("@  ")],
    [', row 2, column 4: the id "cellar:jar" is used twice', withRow("@ AB ", { A: jar, B: jar })],
    [', row 2, column 5: the id "cellar:jar" is used twice', withRow("@ A A", { A: jar })],
    [', row 2, column 2: "S" is inside a wall', cellar([" #", "@S", "##"], { S: { shrine: "s" } })],
    [', row 2, column 2: "A" has no floor under it', cellar(["  ", "@A", "#^"], { A: jar })],
    [", row 2, column 3: it needs exactly one spawn point", withRow("@ @  ")],
    [": it needs exactly one spawn point", withRow("     ")],
    [': "A" is in the legend but in no row', withRow("@    ", { A: jar })],
    [': the legend cannot redefine "H"', withRow("@ H  ", { H: jar })],
    [": legend.A: not a known kind of marker", withRow("@ A  ", { A: { npc: "hades" } })],
    [": legend.A.loot: use a-z, 0-9, - and _", withRow("@ A  ", { A: { loot: "Big Jar" } })],
    [": region: Invalid option", { ...withRow("@    "), region: "sparta" }],
    [": rows: Too small", cellar([])],
    [": it is 251 by 1 tiles, and the limit is 250 each way", cellar(["#".repeat(251)])],
    [": it is 1 by 251 tiles, and the limit is 250 each way", cellar(Array(251).fill("#"))],
  ])('is refused with: Level "cellar"%s', (message, file) => {
    expect(() => parseLevel(file)).toThrow(`Level "cellar"${message}`);
  });
});

describe("a new level", () => {
  const claiming = (door, site) => withRow("1 @  ", { 1: { door, site } });
  const worldWith = (file) => buildWorld([...Object.values(maps), file]);

  test.each([
    ["level1", "cellar"],
    ["level2", "old-adit"],
  ])("gets a door in %s by claiming its spare site, %s", (hostId, site) => {
    const world = worldWith(claiming(hostId, site));
    const levelById = (id) => world.find((level) => level.id === id);
    expect(levelById("cellar").doors).toMatchObject([{ toDoor: `${hostId}:to-cellar` }]);
    expect(survey.oneWayDoors(levelById("cellar"), levelById)).toEqual([]);
    expect(survey.unreachable(levelById(hostId))).toEqual([]);
    expect(survey.enemiesAtEntrances(levelById(hostId))).toEqual([]);
  });

  test.each([
    ['no level "level1" with a free site "kennel"', claiming("level1", "kennel")],
    ['no level "level9" with a free site "cellar"', claiming("level9", "cellar")],
    ['Level "level1": two levels have this id', { ...withRow("@    "), id: "level1" }],
  ])("is refused with: %s", (message, file) => {
    expect(() => worldWith(file)).toThrow(message);
  });
});

describe("the content test notices", () => {
  const cliff = (height, top, legend) =>
    parseLevel(
      cellar(["    ", "    ", top, ...Array(height - 1).fill("  ##"), "@ ##", "####"], legend),
    );

  test("loot out of reach", () => {
    expect(survey.unreachable(cliff(8, "   A", { A: { loot: "jar" } }))).toEqual([
      "cellar:jar (row 3, column 4)",
    ]);
  });

  test("a door behind a hard leap", () => {
    const level = cliff(5, "   1", { 1: { door: "attic" } });
    expect(survey.unreachable(level)).toEqual([]);
    expect(survey.onlyForExperts(level)).toEqual(["cellar:to-attic (row 3, column 4)"]);
  });

  test("a pit with no way out", () => {
    const pit = (bottom) =>
      parseLevel(cellar(["   ", "@  ", ...Array(8).fill("## "), bottom, "###"]));
    expect(survey.traps(pit("## "))).toEqual(["place (row 11, column 3)"]);
    expect(survey.inescapableHazards(pit("##^"))).toEqual(["place (row 11, column 3)"]);
  });

  test("an enemy in a wall or at the spawn", () => {
    const level = parseLevel(withRow("@ a  ", { a: { enemy: "cyclops", name: "giant" } }));
    expect(survey.misplacedEnemies(level)).toEqual(["cellar:giant (row 2, column 3)"]);
    expect(survey.enemiesAtEntrances(level)).toEqual(["cellar:giant (row 2, column 3)"]);
  });
});
