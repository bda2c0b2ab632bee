import { Delayed, Room } from "@colyseus/core";
import {
  declaredFieldsOf,
  internalsOf,
  isStructure,
  type SchemaClass,
} from "../colyseusInternals.ts";

/** A value or a kind of object for each path, such as `state.players.ann.score`. Parents come first. */
export type Picture = Map<string, unknown>;

/** What Colyseus puts on a room after its constructor has run. */
const COLYSEUS_FIELDS = ["presence", "inputs", "messages", "plugins", "onMessageEvents"];

/** The state, the room's own fields and its timers. A `#private` field cannot be seen. */
export function pictureOf(room: Room): Picture {
  const picture: Picture = new Map();
  const stock = new Set([...Object.keys(new Room()), ...COLYSEUS_FIELDS]);
  const own = Object.entries(room).filter(([name]) => !stock.has(name) && !name.startsWith("_"));
  const seen = new Map<unknown, string>([[room, "the room"]]);
  const draw = (path: string, value: unknown) => {
    if (typeof value !== "object" || value === null) {
      if (value !== undefined) picture.set(path, typeof value === "function" ? Function : value);
      return;
    }
    picture.set(path, seen.get(value) ?? kindOf(value));
    if (seen.has(value)) return;
    seen.set(value, `the same as ${path}`);
    for (const [key, part] of partsOf(value)) draw(`${path}.${key}`, part);
  };
  draw("state", room.state);
  for (const [name, value] of own) draw(name, value);
  picture.set("the clock's timers", room.clock.delayed.filter(({ active }) => active).length);
  picture.set("the timestep", internalsOf(room)._simulationInterval !== undefined);
  return picture;
}

/** The outermost paths at which two pictures differ. */
export function differences(before: Picture, after: Picture): string[] {
  const paths: string[] = [];
  for (const path of new Set([...before.keys(), ...after.keys()])) {
    const isInside = paths.some((outer) => path.startsWith(`${outer}.`));
    if (!isInside && !Object.is(before.get(path), after.get(path))) paths.push(path);
  }
  return paths;
}

/** With the size, so that a collection that came back empty is named once and not for each item. */
function kindOf(value: object): string {
  const size =
    value instanceof Date
      ? value.getTime()
      : (Reflect.get(value, "size") ?? Reflect.get(value, "length"));
  return `${value.constructor?.name} ${Symbol.iterator in value || value instanceof Date ? size : ""}`;
}

function partsOf(value: object): [unknown, unknown][] {
  // A running timer is never quite what it was. That there is one is what counts.
  if ("hasRef" in value || value instanceof Delayed) return [];
  if (Symbol.iterator in value) {
    const items = [...(value as Iterable<unknown>)];
    const isKeyed = "get" in value && "set" in value;
    return isKeyed ? (items as [unknown, unknown][]) : [...items.entries()];
  }
  const declared = isStructure(value) ? declaredFieldsOf(value.constructor as SchemaClass) : [];
  const names = new Set([...declared.map(({ name }) => name), ...Object.keys(value)]);
  return Array.from(names, (name) => [name, Reflect.get(value, name)]);
}
