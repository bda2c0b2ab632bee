import { createPool, StateView, schema, t } from "@colyseus/schema";
import { describe, expect, it } from "vitest";
import { unpage } from "../../../server/durable/schema/savedState.ts";
import { Stage } from "./stage.ts";

const Card = schema({ rank: t.uint8(), note: t.string().view(2) }, "Card");
const Seat = schema({ hand: t.array(Card), score: t.number() }, "Seat");
const State = schema(
  {
    seats: t.map(Seat),
    cells: t.array("uint8"),
    names: t.map("string"),
    pile: t.array(Card),
    hidden: t.array(Card).view(),
  },
  "State",
);
const cards = (...ranks) => ranks.map((rank) => new Card({ rank }));
const structuresIn = (stage) => [...unpage(stage.saved().structures)].length;

describe("the edits for a change", () => {
  const stage = new Stage(new State());
  const { seats, cells, names, pile, hidden } = stage.state;
  for (let index = 0; index < 3000; index++) {
    seats.set(`s${index}`, new Seat());
    names.set(`n${index}`, "name");
    cells.push(1);
    pile.push(...cards(1));
    hidden.push(...cards(1));
  }
  const view = new StateView();
  stage.players.push({ sessionId: "a", view, isAway: true });
  view.add(hidden);

  it.each([
    ["a field", () => Object.assign(seats.get("s1500"), { score: 1 })],
    ["a cell", () => Reflect.set(cells, 1500, 2)],
    ["a queue's two ends", () => cells.push(cells.shift())],
    ["a splice", () => pile.splice(1500, 1, ...cards(2))],
    ["a swap", () => pile.move((all) => Object.assign(all, { 7: all[900], 900: all[7] }))],
    ["a map's entry", () => names.set("n1500", "other")],
    ["a deleted entry", () => seats.delete("s7")],
    ["a view's sight", () => view.remove(hidden[1500])],
  ])("are a few bytes for %s of a large state, and are given once", (_, change) => {
    stage.commit();
    change();
    const { length } = stage.commit();
    expect(length).toBeGreaterThan("[]".length);
    expect(length).toBeLessThan(300);
    expect(stage.commit()).toBe("[]");
  });
});

describe("fields that Colyseus does not send", () => {
  it("come back, with what they hold and the instances that they point at", () => {
    const stage = new Stage(new State({ seats: { a: new Seat() } }));
    const seat = stage.state.seats.get("a");
    const odd = {
      "@id": 1,
      at: new Date(5),
      big: 2n ** 70n,
      none: undefined,
      low: -Infinity,
      zero: -0,
    };
    Object.assign(seat, { moves: [], odd, tries: 1 });
    stage.serverOnly = { deck: cards(1, 2), turn: new Map([[seat, new Set(["bet"])]]) };
    stage.commit();
    seat.moves.push("fold");
    seat.tries++;
    stage.serverOnly.deck[0].rank = 9;

    const next = stage.restartAs(new State());
    const restored = next.state.seats.get("a");
    expect({ ...restored }).toMatchObject({ moves: ["fold"], odd, tries: 2 });
    expect(next.serverOnly.turn.get(restored)).toEqual(new Set(["bet"]));
    const player = next.join();
    next.state.pile.push(next.serverOnly.deck.shift());
    next.patch();
    expect(player.client.state.pile.toJSON()).toEqual([{ rank: 9 }]);
  });

  it("are not left over from the items that onCreate made", () => {
    const withMineAt = (index) => {
      const state = new State({ pile: cards(1, 2) });
      state.pile[index].isMine = true;
      return state;
    };
    const { state } = new Stage(withMineAt(0)).restartAs(withMineAt(1));
    expect(state.pile.map(({ isMine }) => isMine)).toEqual([true, undefined]);
  });

  it("are refused by name if they are not data, unless they are listed as unsaved", () => {
    const state = new State({ seats: { a: Object.assign(new Seat(), { body: new WeakMap() }) } });
    expect(() => new Stage(state).commit()).toThrow(
      "Seat.body cannot be saved: it holds a WeakMap",
    );
    const other = new State({ seats: { a: Object.assign(new Seat(), { body: new WeakMap() }) } });
    expect(new Stage(other, { unsaved: ["Seat.body"] }).commit()).not.toContain("body");
  });

  it("do not keep a removed instance in the save by pointing back at it", () => {
    const stage = new Stage(new State());
    const empty = structuresIn(stage);
    const seat = new Seat({ hand: cards(1, 2) });
    for (const card of seat.hand) card.owner = seat;
    stage.state.seats.set("a", seat);
    stage.serverOnly = { best: seat.hand[0] };
    stage.commit();
    stage.state.seats.delete("a");
    expect(structuresIn(stage)).toBe(empty + 4);
    stage.serverOnly = {};
    expect(structuresIn(stage)).toBe(empty);
  });
});

describe("a restored state", () => {
  it("is made of the objects that the room already refers to", () => {
    const state = new State();
    const { seats } = state;
    new Stage(new State({ seats: { a: new Seat({ score: 19.99 }) } })).restartAs(state);
    expect(seats.get("a").score).toBe(19.99);
  });

  it("has instances whose constructors need arguments", () => {
    const Pet = schema({
      name: t.string(),
      legs: t.uint8().default(4).noSync(),
      initialize({ name }) {
        this.name = name;
      },
    });
    const Zoo = schema({ pets: t.array(Pet) });
    const { state } = new Stage(new Zoo({ pets: [new Pet({ name: "Rex" })] })).restartAs(new Zoo());
    expect([state.pets[0].name, state.pets[0].legs]).toEqual(["Rex", 4]);
  });

  it("has pooled instances as they were last used", () => {
    const pool = createPool(Seat);
    const stage = new Stage(new State());
    for (const rank of [1, 2, 3]) {
      const used = stage.state.seats.get("a");
      stage.state.seats.delete("a");
      if (used) pool.release(used);
      stage.state.seats.set("a", pool.acquire());
      stage.state.seats.get("a").hand.push(...cards(rank));
      stage.commit();
    }
    expect(stage.restartAs(new State()).state.seats.toJSON()).toEqual({
      a: { hand: [{ rank: 3 }] },
    });
  });

  it("refuses an instance that another room holds", () => {
    const shared = cards(1);
    new Stage(new State({ pile: shared })).commit();
    expect(() => new Stage(new State({ pile: shared })).commit()).toThrow(/another room/);
  });

  it("has its views with their tags, items and subscriptions, shared as they were", () => {
    const stage = new Stage(new State({ pile: [new Card({ note: "x" })] }));
    const view = new StateView(true);
    view.add(stage.state.pile[0], 2);
    view.subscribe(stage.state.hidden);
    stage.join(view);
    stage.join(view);
    const next = stage.restartAs(new State());
    const [first, second] = next.players;
    expect(first.view).toBe(second.view);
    expect(first.view.items).toHaveLength(1);
    expect(first.view.items[0]).toBe(next.state.pile[0]);
    next.bringBack(first);
    next.state.hidden.push(...cards(5));
    next.state.pile[0].note = "y";
    next.patch();
    const seen = { pile: [{ note: "y" }], hidden: [{ rank: 5 }] };
    expect(first.client.state.toJSON()).toMatchObject(seen);
  });
});

describe("a client that missed patches", () => {
  it("hears only of the items that came and went, and has them in order", () => {
    const stage = new Stage(new State({ pile: cards(1, 2, 3) }));
    const player = Object.assign(stage.join(), { isAway: true, heard: [] });
    stage.state.pile.shift();
    stage.state.pile.splice(1, 0, ...cards(4));
    stage.restartAs(new State()).bringBack(player);
    const ofPile = player.heard.filter(([, field]) => field === "pile");
    expect(ofPile.map(([kind, , { rank }]) => `${kind} ${rank}`)).toEqual(["add 4", "remove 1"]);
    expect(player.client.state.pile.map(({ rank }) => rank)).toEqual([2, 4, 3]);
  });

  it("keeps the defaults of the class that it was given, in fields that it never saw", () => {
    const stage = new Stage(new State({ hidden: cards(1) }));
    const player = stage.join(new StateView(), State);
    stage.restartAs(new State()).bringBack(player);
    expect(player.client.state.hidden.toJSON()).toEqual([]);
  });

  it.each([
    ["to everybody", t.stream(Card), undefined],
    ["to everybody from a map", t.map(Card).stream(), undefined],
    ["to a view", t.stream(Card), () => new StateView()],
    ["to a view from a map", t.map(Card).stream(), () => new StateView()],
  ])("has the entries that are streamed %s", (_, flock, makeView) => {
    const Sky = schema({ flock }, "Sky");
    const add = ({ state }, rank) =>
      state.flock.set?.(String(rank), new Card({ rank })) ?? state.flock.add(new Card({ rank }));
    const removeFirst = ({ state }) =>
      state.flock.remove?.([...state.flock][0]) ?? state.flock.delete([...state.flock.keys()][0]);
    const stage = new Stage(new Sky());
    const view = makeView?.().subscribe(stage.state.flock);
    const player = stage.join(view);
    for (const rank of [1, 2, 3]) add(stage, rank);
    stage.patch();
    player.isAway = true;
    removeFirst(stage);
    add(stage, 4);

    const next = stage.restartAs(new Sky());
    next.bringBack(player);
    removeFirst(next);
    add(next, 5);
    next.patch();
    const ranks = Array.from(player.client.state.flock.values(), ({ rank }) => rank);
    expect(ranks.sort()).toEqual([3, 4, 5]);
  });
});
