import { describe, expect, test } from "vitest";
import { z } from "zod";
import { defineSave, emptyDocument, sectionsOf } from "../../../server/durable/sections/index.ts";

const { worldSection, characterSection, worldField, characterField } = sectionsOf();

/** A number on the world or the character. Each restore is added to the world's `calls`. */
function counter(scope, key, phase = "pre-level", after = []) {
  return (scope === "world" ? worldSection : characterSection)({
    key,
    phase,
    after,
    schema: z.int().max(100),
    fresh: (holder) => Object.assign(holder, { [key]: 0 }),
    capture: (holder) => holder[key],
    restore(holder, saved) {
      if (saved === 13) throw new Error("unlucky");
      holder.calls.push(key);
      holder[key] = saved;
    },
  });
}

const declare = (sections, more = {}) =>
  defineSave({
    format: 1,
    sections,
    createWorld: () => ({ calls: [] }),
    createCharacter: ({ calls }) => ({ calls }),
    build: ({ calls }) => calls.push("build"),
    ...more,
  });

const game = declare([
  counter("character", "buffs", "post-player", ["loot"]),
  counter("world", "loot", "post-player"),
  counter("character", "perks"),
  counter("world", "level", "pre-level", ["seed"]),
  counter("world", "seed"),
]);
const saved = () => ({
  world: { seed: 1, level: 2, loot: 3 },
  characters: { ann: { perks: 4, buffs: 5 }, bo: { perks: 6, buffs: 7 } },
});

describe("restoring", () => {
  test("goes world, character, build, then the rest, each after those it names", () => {
    const live = game.restore(saved());
    expect(live.world.calls.splice(0)).toEqual(["seed", "level"]);
    const ann = live.admit("ann");
    expect(live.world.calls.splice(0)).toEqual(["perks", "build", "loot", "buffs"]);
    live.admit("bo");
    expect(live.world.calls.splice(0)).toEqual(["perks", "build", "buffs"]);
    expect([live.admit("ann") === ann, live.world.calls]).toEqual([true, []]);
  });

  test("keeps what is pending in every capture, as players come and go", () => {
    const live = game.restore(saved());
    expect([live.world.loot, live.capture()]).toEqual([0, saved()]);
    live.admit("ann").perks = 9;
    live.release("ann");
    expect(live.character("ann")).toBeUndefined();
    expect(live.capture().characters).toEqual({
      ...saved().characters,
      ann: { perks: 9, buffs: 5 },
    });
    expect(live.admit("ann").perks).toBe(9);
    live.forget("bo");
    expect(live.characterIds()).toEqual(["ann"]);
  });

  test("starts missing and null sections fresh, without a note", () => {
    const live = game.restore({ world: { seed: null }, characters: { ann: { buffs: 5 } } });
    expect(live.admit("ann")).toMatchObject({ perks: 0, buffs: 5 });
    expect([live.capture().world, live.notes]).toEqual([{ seed: 0, level: 0, loot: 0 }, []]);
  });

  test("clamps a bad value and says so", () => {
    const live = game.restore({ world: { seed: 500 }, characters: {} });
    expect([live.world.seed, live.notes]).toEqual([100, ["seed was 500, changed to 100"]]);
  });

  test("carries unknown sections, and ids that mean something to JavaScript", () => {
    const text = '{"weather":{"rain":[1]},"__proto__":{"x":1}}';
    const characters = JSON.parse(`{"__proto__":${text},"constructor":${text}}`);
    const live = game.restore({ world: JSON.parse(text), characters });
    live.admit("__proto__");
    const captured = JSON.stringify(live.capture());
    expect(captured.split(text.slice(1, -1))).toHaveLength(4);
    expect(live.characterIds()).toEqual(["__proto__", "constructor"]);
  });

  test("never writes a blank character over one whose restore threw", () => {
    const live = game.restore({ world: {}, characters: { ann: { perks: 4, buffs: 13 } } });
    expect(() => live.admit("ann")).toThrow("unlucky");
    expect(live.capture().characters).toEqual({ ann: { perks: 4, buffs: 13 } });
  });

  test("gives equal games equal JSON, whoever joined first", () => {
    const [one, other] = [game.restore(emptyDocument()), game.restore(emptyDocument())];
    for (const id of ["ann", "bo"]) one.admit(id);
    for (const id of ["bo", "ann"]) other.admit(id);
    expect(JSON.stringify(one.capture())).toBe(JSON.stringify(other.capture()));
  });

  test("saves a plain field as a copy, and falls back on the value it was created with", () => {
    const list = z.array(z.string());
    const definition = declare([worldField("log", list), characterField("bag", list)], {
      createWorld: () => ({ log: ["born"], calls: [] }),
    });
    const live = definition.restore({
      world: { log: 5 },
      characters: { ann: { bag: ["rod", 1] } },
    });
    live.admit("ann");
    const captured = live.capture();
    live.world.log.push("later");
    expect(captured).toEqual({ world: { log: ["born"] }, characters: { ann: { bag: ["rod"] } } });
  });
});

test("migrations run in order from the save's own format, on a copy", () => {
  const adding = (step) => (document) => {
    document.world.steps.push(step);
    return document;
  };
  const { migrate } = declare([], { format: 3, migrations: { 2: adding(2), 1: adding(1) } });
  const document = { world: { steps: [] }, characters: {} };
  expect([1, 2, 3].map((from) => migrate(document, from).world.steps)).toEqual([[1, 2], [2], []]);
  for (const from of [0, 1.5, 4]) expect(() => migrate(document, from)).toThrow(`Format ${from}`);
});

test.each([
  ['"a" is declared twice', [counter("world", "a"), counter("character", "a")], {}],
  ['"a" comes after "b", which is not declared', [counter("world", "a", "pre-level", ["b"])], {}],
  [
    "cycle: b after c after b",
    ["ab", "bc", "cb"].map(([key, after]) => counter("world", key, "pre-level", [after])),
    {},
  ],
  [
    '"a" (world, pre-level) cannot come after "b"',
    [counter("world", "a", "pre-level", ["b"]), counter("world", "b", "post-player")],
    {},
  ],
  ["no migration from format 2", [], { format: 3, migrations: { 1: (same) => same } }],
  ["migration from format 1, but the format is 1", [], { migrations: { 1: (same) => same } }],
  ["from 1 up, not 0", [], { format: 0 }],
])("a mistake in a declaration fails at once: %s", (message, sections, more) => {
  expect(() => declare(sections, more)).toThrow(message);
});
