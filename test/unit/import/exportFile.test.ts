import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { Refusal } from "../../../server/access/refusal.ts";
import { exportFileOf } from "../../../server/import/exportFile.ts";
import { Mirror } from "../../../server/room/mirror/index.ts";
import { GameState } from "../../../shared/protocol/state/game.ts";
import { open, start } from "../game/playground.ts";
import { playedGame, read } from "./fixtures.ts";

const RUNS = Number(process.env.MORE ?? 1);
const imported = (file) => read(JSON.stringify(file, null, 2));

function edited(change) {
  const members = ["ann", "bob"].map((id, colour) => ({ id, name: id, colour, owner: !colour }));
  const party = { name: "Ours", members, npcsCanBeHurt: false };
  const file = structuredClone(exportFileOf(start({}, ["ann", "bob"]).game.capture(), party));
  change(file);
  return imported(file);
}

const placesIn = (holder) =>
  Object.entries(holder).flatMap(([key, value]) => [
    { holder, key },
    ...(value && typeof value === "object" ? placesIn(value) : []),
  ]);

describe("an export", () => {
  test("imports as the same game and party, for generated games", () => {
    fc.assert(
      fc.property(fc.nat(), fc.integer({ min: 0, max: 250 }), (seed, turns) => {
        const { document, party, file } = playedGame(seed, turns);
        const game = imported(file);
        expect(game.notes).toEqual([]);
        expect(game.document).toEqual(document);
        expect(game.name).toBe("Up we go");
        const ownerFirst = [party.at(-1), ...party.slice(0, -1)];
        expect(game.members).toEqual(ownerFirst.map(({ owner: _, ...member }) => member));
      }),
      { numRuns: 20 * RUNS, seed: 2027, endOnFailure: true },
    );
  });

  test("with any values edited is refused, or gives a game that opens and plays", () => {
    const files = [1, 2, 3].map((seed) => playedGame(seed).file);
    const values = fc.oneof(
      fc.constantFrom(
        undefined,
        null,
        0,
        -1,
        1e30,
        0.5,
        true,
        "",
        [],
        {},
        "__proto__",
        "constructor",
      ),
      fc.constantFrom("level3", "labyrinth-1-0_0", "labyrinth-9-9_9", "level3:boss", "ann"),
      fc.integer({ min: -300, max: 300 }),
      fc.jsonValue({ maxDepth: 2 }),
    );
    const edits = fc.array(fc.tuple(fc.noBias(fc.nat()), values), { minLength: 1, maxLength: 12 });
    let opened = 0;
    fc.assert(
      fc.property(fc.constantFrom(...files), edits, (clean, changes) => {
        const file = structuredClone(clean);
        const places = placesIn(file);
        for (const [at, value] of changes) {
          const { holder, key } = places[at % places.length];
          holder[key] = value;
        }
        let result: ReturnType<typeof read>;
        try {
          result = imported(file);
        } catch (error) {
          if (error instanceof Refusal) return;
          throw error;
        }
        const { game, notes } = open(
          result.document,
          result.members.map(({ id }) => id),
        );
        expect(notes).toEqual([]);
        for (let step = 0; step < 30; step++) game.step();
        new Mirror(new GameState()).update(game, 30);
        opened++;
      }),
      { numRuns: 120 * RUNS, seed: 2027, endOnFailure: true },
    );
    expect(opened).toBeGreaterThan(80);
  });

  test("has every character checked, and the notes say whose value was repaired", () => {
    const { document, notes } = edited(({ characters }) => {
      characters.ann.gold = 999;
      characters.bob.health = 5000;
      characters.bob.position.posX = -40;
    });
    expect(document.characters).toMatchObject({ ann: { gold: 999 }, bob: { health: 100 } });
    expect(notes).toEqual([
      expect.stringMatching(/^bob: health was 5000/),
      expect.stringMatching(/^bob: position -40/),
    ]);
  });

  test("keeps a section that this version does not know, and names a mistyped field", () => {
    const { document, notes } = edited(({ world, characters }) => {
      world.weather = { rain: 3, kind: "7" };
      characters.ann.inventory.activSlot = 2;
    });
    expect(document.world.weather).toEqual({ rain: 3, kind: "7" });
    expect(notes).toEqual([
      expect.stringMatching(/characters.ann.inventory.activSlot .* left out/),
      expect.stringMatching(/world.weather .* kept/),
    ]);
  });

  test("names a number that has become null", () => {
    const { notes } = edited(({ characters }) => Object.assign(characters.ann, { gold: null }));
    expect(notes).toEqual([expect.stringMatching(/characters.ann.gold .* has no value/)]);
  });

  test("loses no character that is missing from the party", () => {
    const { members, notes } = edited(({ party }) => party.pop());
    expect(members.map(({ id, name }) => `${id} ${name}`)).toEqual(["ann ann", "bob Player 2"]);
    expect(notes).toEqual([expect.stringMatching(/"bob" was not in the party/)]);
  });

  test("leaves out a removed member, whose gold is on the ground", () => {
    const members = [{ id: "ann", name: "Ann", colour: 0, owner: true }];
    const saved = start({}, ["ann", "bob"]).game.capture();
    const file = exportFileOf(saved, { name: "Ours", members, npcsCanBeHurt: true });
    expect(Object.keys(file.characters)).toEqual(["ann"]);
    expect(file).toMatchObject({
      npcsCanBeHurt: true,
      world: { droppedLoot: [{ item: { quantity: 50 } }] },
    });
  });

  const crowd = Array.from({ length: 15 }, (_, index) => ({ id: `extra-${index}` }));
  test.each([
    ["a newer format", (file) => Object.assign(file, { format: 99, world: 1 }), /newer.*99/],
    ["no format", (file) => delete file.format, /"format"/],
    ["no world", (file) => delete file.world, /"world"/],
    ["no marker", (file) => delete file.type, /not a save of Ascent/],
    ["nobody in it", (file) => Object.assign(file, { party: [], characters: {} }), /no party/],
    ["two owners", ({ party }) => Object.assign(party[1], { owner: true }), /More than one/],
    ["a member twice", ({ party }) => party.push(party[1]), /"bob" twice/],
    ["17 members", ({ party }) => party.push(...crowd), /17 party members: the limit is 16/],
    ["a long name", (file) => Object.assign(file, { name: "n".repeat(25) }), /at most 24/],
  ])("with %s is refused", (_what, change, message) => {
    expect(() => edited(change)).toThrow(message);
  });
});
