import { StateView, schema, t } from "@colyseus/schema";
import { describe, expect, it } from "vitest";
import { readTree } from "../../../server/durable/schema/index.ts";
import { Stage } from "./stage.ts";

function version(fields, name = "Hero", stateFields = {}) {
  const Hero = schema(fields, name);
  const State = schema({ heroes: t.map(Hero), ...stateFields }, "State");
  return { Hero, State };
}

function firstVersion() {
  const { Hero, State } = version({ name: t.string(), hp: t.uint8(), bag: t.array("string") });
  const state = new State();
  state.heroes.set("a", new Hero({ name: "Ada", hp: 7, bag: ["rope", "lamp"] }));
  return new Stage(state);
}

const heroOf = (stage) => stage.state.heroes.get("a").toJSON();

describe("the next version of a game", () => {
  it("keeps its clients while the schema is the same", () => {
    const { State } = version({ name: t.string(), hp: t.uint8(), bag: t.array("string") });
    expect(firstVersion().restartAs(new State()).sameWire).toBe(true);
  });

  it("needs nothing for added, reordered and widened fields, but clients must join afresh", () => {
    const fields = { mana: t.uint8().default(3), bag: t.set("string"), hp: t.float64() };
    const { State } = version({ ...fields, name: t.string() });
    const next = firstVersion().restartAs(new State());
    expect(next.sameWire).toBe(false);
    const hero = { name: "Ada", hp: 7, bag: ["rope", "lamp"], mana: 3 };
    expect(heroOf(next)).toEqual(hero);
    expect(next.join().client.state.toJSON()).toEqual({ heroes: { a: hero } });
  });

  it("does not give a default to a field that was emptied", () => {
    const { Hero, State } = version({ title: t.string().default("novice") });
    const stage = new Stage(new State());
    stage.state.heroes.set("a", new Hero());
    stage.state.heroes.get("a").title = undefined;
    expect(heroOf(stage.restartAs(new State()))).toEqual({});
  });

  it("keeps removed fields, however often it restarts, for a version that has them again", () => {
    const { State } = version({ name: t.string() });
    const without = firstVersion().restartAs(new State()).restartAs(new State());
    expect({ ...without.state.heroes.get("a") }.hp).toBeUndefined();
    without.state.heroes.get("a").name = "Eve";
    const again = without.restartAs(new (firstVersion().state.constructor)());
    expect(heroOf(again)).toEqual({ name: "Eve", hp: 7, bag: ["rope", "lamp"] });
  });

  it("keeps a removed collection whose class is gone too", () => {
    const without = firstVersion().restartAs(new (schema({ day: t.uint8() }, "State"))());
    const again = without.restartAs(new (firstVersion().state.constructor)());
    expect(heroOf(again)).toEqual(heroOf(firstVersion()));
  });

  it("renames a field or a class in one line each, and the lines can stay", () => {
    const { State } = version({ name: t.string(), health: t.uint8() }, "Player");
    const renamed = { Hero: "Player", "Hero.hp": "health" };
    const next = firstVersion().restartAs(new State(), { renamed });
    expect(heroOf(next.restartAs(new State(), { renamed }))).toEqual({ name: "Ada", health: 7 });
  });

  it("tells unnamed subclasses apart by their fields when their order changes", () => {
    const make = (order) => {
      const Piece = schema({ x: t.uint8() });
      const kinds = Object.fromEntries(
        order.map((own) => [own, Piece.extend({ [own]: t.uint8() })]),
      );
      return { kinds, State: schema({ pieces: t.array(Piece) }) };
    };
    const [before, after] = [make(["wings", "fins"]), make(["fins", "claws", "wings"])];
    const pieces = [new before.kinds.wings({ wings: 2 }), new before.kinds.fins({ fins: 1 })];
    const next = new Stage(new before.State({ pieces })).restartAs(new after.State());
    const classes = next.state.pieces.map((piece) => piece.constructor);
    expect(classes).toEqual([after.kinds.wings, after.kinds.fins]);
  });

  it("reshapes a readable tree with a migration that runs once", () => {
    const Health = schema({ now: t.uint8(), most: t.uint8() }, "Health");
    const { State } = version({ hp: t.ref(Health) }, "Hero", { names: t.map("string") });
    const migrations = [
      (state) => {
        state.names = {};
        for (const [key, hero] of state.heroes) {
          hero.hp = { now: hero.hp, most: 10 };
          state.names[key] = hero.name;
        }
      },
    ];
    const next = firstVersion().restartAs(new State(), { migrations });
    const expected = { heroes: { a: { hp: { now: 7, most: 10 } } }, names: { a: "Ada" } };
    expect(next.restartAs(new State(), { migrations }).state.toJSON()).toEqual(expected);
    expect(() => next.restartAs(new State())).toThrow(/been through 1 migrations/);
  });

  it("refuses a reshape that has no migration, and leaves the state as it was", () => {
    const { State } = version({ hp: t.string() }, "Hero", { day: t.uint8().default(4) });
    const state = new State();
    expect(() => firstVersion().restartAs(state)).toThrow(
      "Hero.hp was saved as a number, and is now a string. Add a migration",
    );
    expect(state.toJSON()).toEqual({ heroes: {}, day: 4 });
  });

  it("refuses an instance of a subclass that is gone", () => {
    const { Hero, State } = version({ hp: t.uint8() });
    const Mage = Hero.extend({ mana: t.uint8() }, "Mage");
    const stage = new Stage(new State({ heroes: { a: new Mage() } }));
    expect(() => stage.restartAs(new (version({ hp: t.uint8() }).State)())).toThrow(/as a Mage/);
  });

  it("hides from each view what it hid before", () => {
    const { Hero, State } = version({ secret: t.string().view() });
    const stage = new Stage(new State());
    for (const key of ["a", "b"]) stage.state.heroes.set(key, new Hero({ secret: key }));
    stage.join(new StateView()).view.add(stage.state.heroes.get("b"));
    const next = stage.restartAs(
      new (version({ hp: t.uint8(), secret: t.string().view() }).State)(),
    );
    const seen = next.join(next.players[0].view).client.state.toJSON();
    expect(seen).toEqual({ heroes: { a: {}, b: { secret: "b" } } });
  });

  it("rolls back, under connected clients, to a checkpoint of the version before", () => {
    const old = firstVersion();
    const checkpoint = old.saved();
    const { Hero, State } = version({ health: t.uint8(), name: t.string() });
    const stage = old.restartAs(new State(), { renamed: { "Hero.hp": "health" } });
    const player = stage.join();
    stage.state.heroes.get("a").health = 1;
    stage.state.heroes.set("b", new Hero({ name: "Bo" }));
    stage.patch();
    stage.rollBack(checkpoint);
    expect(player.client.state.toJSON()).toEqual({ heroes: { a: { name: "Ada", health: 7 } } });
  });
});

it("reads a save as a tree, without the game's classes", () => {
  const heroes = new Map([["a", { $type: "Hero", name: "Ada", hp: 7, bag: ["rope", "lamp"] }]]);
  expect(readTree(firstVersion().saved()).state).toEqual({ $type: "State", heroes });
});
