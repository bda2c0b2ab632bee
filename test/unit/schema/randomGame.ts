// Random schemas, and random play on them.
import {
  ArraySchema,
  CollectionSchema,
  fullStateOnly,
  MapSchema,
  patchOnly,
  Schema,
  SetSchema,
  StreamSchema,
  schema,
  t,
  type,
  unreliable,
  view,
} from "@colyseus/schema";

const WORDS = ["", "a", "b", "héllo 🎲", "@id", "7", "a b"];
const PRIMITIVES = {
  string: (dice) => dice.pick(WORDS),
  boolean: (dice) => dice.oneIn(2),
  uint8: (dice) => dice.below(256),
  int32: (dice) => dice.below(2000) - 1000,
  float64: (dice) => dice.pick([19.99, 0.1, 1e300, Infinity, -Infinity, dice.below(99) / 7]),
  bigint64: (dice) => BigInt(dice.below(99)) * 10n ** 16n,
};
const QUANTIZED = { min: -10, max: 10, bits: 8 };
const COLLECTIONS = {
  array: ArraySchema,
  map: MapSchema,
  set: SetSchema,
  collection: CollectionSchema,
  stream: StreamSchema,
};

/**
 * With `everything`, the schema and the play include what Colyseus does not send, or sends wrongly
 * even when nothing crashes, so only the server's own state can be judged.
 */
export function randomSchema(dice, { everything = false, views = false } = {}) {
  const kinds = [];
  const byDecorators = dice.oneIn(2);
  let fieldCount = 0;

  function randomField(children) {
    const field = { name: `f${fieldCount++}`, of: dice.pick(Object.keys(PRIMITIVES)) };
    if (children.length > 0 && dice.below(3) > 0) field.of = dice.pick(children);
    const isInstance = typeof field.of !== "string";
    if (dice.below(3) < (isInstance ? 2 : 1)) {
      field.collection = dice.pick(["array", "array", "map", "map", "set", "collection"]);
      if (everything && isInstance && dice.oneIn(5)) field.collection = "stream";
    } else if (!isInstance && dice.oneIn(6)) field.of = "quantized";
    if (views && dice.oneIn(3) && (isInstance || !field.collection)) {
      field.tag = isInstance ? -1 : dice.pick([-1, 1, 2]);
    } else if (everything && dice.oneIn(3) && field.collection !== "stream") {
      const isScalar = !isInstance && !field.collection && field.of !== "quantized";
      field.mode = dice.pick(["fullStateOnly", "patchOnly", "noSync", isScalar && "unreliable"]);
    }
    return field;
  }

  function define(name, children, parent, fixed = []) {
    const own = Array.from({ length: 1 + dice.below(5) }, () => randomField(children));
    own.push(...fixed);
    // Colyseus would look for a subclass's tagged field on instances of the parent too.
    for (const field of own) if (parent && field.tag && name !== "State") field.tag = -1;
    const build = byDecorators ? decorated : built;
    const Class = build(dice.oneIn(4) ? "" : name, own, parent?.Class ?? Schema);
    const kind = { Class, fields: [...(parent?.fields ?? []), ...own], subclasses: [] };
    parent?.subclasses.push(kind);
    kinds.push(kind);
    return kind;
  }

  const bases = [];
  for (let level = 0, levels = 1 + dice.below(3); level < levels; level++) {
    const base = define(`Kind${level}`, [...bases]);
    if (dice.oneIn(2)) define(`Sub${level}`, [...bases], base);
    bases.push(base);
  }
  const oneOfEach = bases.map((of) => ({ name: `f${fieldCount++}`, of }));
  const root = define("State", bases, define("Base", bases), oneOfEach);
  const kindOf = (instance) => kinds.find(({ Class }) => Class === instance.constructor);
  return { State: root.Class, kindOf, everything };
}

function built(name, fields, Parent) {
  const builders = fields.map(({ name: field, of, collection, tag, mode }) => {
    let builder = of === "quantized" ? t.quantized(QUANTIZED) : t[of]?.();
    builder = collection ? t[collection](of.Class ?? of) : (builder ?? t.ref(of.Class).optional());
    if (tag) builder = builder.view(tag);
    return [field, mode ? builder[mode]() : builder];
  });
  return schema(Object.fromEntries(builders), name, Parent);
}

function decorated(name, fields, Parent) {
  class Class extends Parent {
    constructor() {
      super();
      for (const { name: field, collection } of fields) {
        if (collection) this[field] = new COLLECTIONS[collection]();
      }
    }
  }
  Object.defineProperty(Class, "name", { value: name });
  type("uint8")(Class.prototype, `${fields[0].name}Spare`);
  for (const { name: field, of, collection, tag, mode } of fields) {
    if (mode === "noSync") continue;
    const item = of === "quantized" ? { quantized: QUANTIZED } : (of.Class ?? of);
    type(collection ? { [collection]: item } : item)(Class.prototype, field);
    if (tag) view(tag)(Class.prototype, field);
    ({ fullStateOnly, patchOnly, unreliable })[mode]?.(Class.prototype, field);
  }
  return Class;
}

/** Every instance that can be reached, once each. */
export function instancesOf(game, state) {
  const found = new Set([state]);
  for (const instance of found) {
    for (const { name, of, collection } of game.kindOf(instance).fields) {
      const value = instance[name];
      if (typeof of === "string" || !value) continue;
      for (const child of collection ? value.values() : [value]) found.add(child);
    }
  }
  return [...found];
}

function randomValue(dice, game, state, { of }, depth = 0) {
  if (of === "quantized") return dice.below(200) / 9 - 11;
  if (typeof of === "string") return PRIMITIVES[of](dice);
  if (game.everything && dice.oneIn(6)) {
    const shared = dice.pick(instancesOf(game, state).filter((other) => other instanceof of.Class));
    if (shared) return shared;
  }
  const kind = dice.pick([of, ...of.subclasses]);
  const instance = new kind.Class();
  for (const field of kind.fields) {
    if (depth > 1 || dice.oneIn(3) || isSpared(game, field)) continue;
    const value = randomValue(dice, game, state, field, depth + 1);
    if (field.collection) addTo(dice, instance[field.name], value);
    else instance[field.name] = value;
  }
  return instance;
}

const isSpared = ({ spares }, { mode }) => spares !== undefined && mode === spares;

function addTo(dice, collection, value) {
  if (collection instanceof MapSchema) collection.set(dice.pick(WORDS), value);
  else if (collection instanceof ArraySchema) collection.push(value);
  else collection.add(value);
}

export function mutate(dice, game, state) {
  const instance = dice.oneIn(3) ? state : dice.pick(instancesOf(game, state));
  const field = dice.pick(game.kindOf(instance).fields);
  if (isSpared(game, field)) return;
  const fresh = () => randomValue(dice, game, state, field);
  const target = field.collection ? instance[field.name] : instance;
  const change = () => {
    if (!field.collection) instance[field.name] = dice.oneIn(5) ? undefined : fresh();
    else if (game.everything && dice.oneIn(20)) {
      instance[field.name] = new COLLECTIONS[field.collection]();
    } else if (dice.oneIn(2)) addTo(dice, target, fresh());
    else if (field.collection === "array") mutateArray(dice, game, target, fresh, field);
    else if (dice.oneIn(10) && (game.everything || !field.tag)) target.clear();
    else if (field.collection === "map") target.delete(dice.pick(WORDS));
    else (target.delete ?? target.remove).call(target, dice.pick([...target.values()]));
  };
  if (game.everything && target.untracked && dice.oneIn(8)) target.untracked(change);
  else change();
}

function mutateArray(dice, game, array, fresh, { mode }) {
  const at = dice.below(array.length + 1);
  const changes = [() => array.pop(), () => array.shift(), () => array.push(fresh(), fresh())];
  if (at < array.length) changes.push(() => array.splice(at, 1));
  if (game.everything && mode !== "noSync") {
    changes.push(
      () => array.unshift(fresh()),
      () => array.splice(at, dice.below(array.length - at + 1), fresh(), fresh()),
      () => Reflect.set(array, at, fresh()),
      () => array.sort(() => dice.below(3) - 1),
      () => array.reverse(),
      () => array.push(...Array.from({ length: 12 }, fresh)),
      () => array.length > 0 && array.move(() => Reflect.set(array, 0, array.at(-1))),
      () =>
        Reflect.set(
          array,
          "length",
          Math.min(at, array.length - 1) + Number(at === 0 && !array.length),
        ),
    );
  }
  dice.pick(changes)();
}

/** The server's state, exactly: classes, order, and which instances are one and the same. */
export function describeState(game, value, numbers = new Map()) {
  if (typeof value !== "object" || value === null) return value;
  if (numbers.has(value)) return { sameAs: numbers.get(value) };
  numbers.set(value, numbers.size);
  const describe = (item) => describeState(game, item, numbers);
  if (value instanceof MapSchema) return Array.from(value, ([key, item]) => [key, describe(item)]);
  if (!(value instanceof Schema)) return [value.constructor.name, ...Array.from(value, describe)];
  const { fields } = game.kindOf(value);
  return Object.fromEntries(fields.map(({ name }) => [name, describe(value[name])]));
}
