// Gives a tree of text the types and spellings that a schema asks for. Ranges and defaults are
// left to the schema itself, so a new saved field needs no word here.
import { z } from "zod";
import { currentId } from "../../shared/content/formerIds.ts";
import type { ItemKind } from "../../shared/content/ids.ts";
import { ITEMS, itemNameOf, MAX_TIER } from "../../shared/content/items.ts";
import type { Note } from "../durable/index.ts";
import { savedItem } from "../game/inventory/item.ts";
import { savedId } from "../game/savedValues.ts";
import { type Fields, Scalar, type Tree } from "./looseJson.ts";
import { badFile, quote, tooMuch } from "./problems.ts";
import {
  asId,
  booleanIn,
  exactInteger,
  gistOf,
  isAmbiguousNumber,
  numberIn,
  oneOf,
  vocabulary,
} from "./spelling.ts";

type Schema = z.core.$ZodType;

// Each bad value costs a repair, and 4 MB holds millions. The fullest real game has a third of these.
const MAX_VALUES = 200_000;
const MAX_OBJECTS = 30_000;

/** Gives nothing for what does not fit, and leaves a note of it. */
type Convert = (tree: Tree, place: Place) => unknown;

/** Where in the file a conversion is. */
class Place {
  readonly #path: (string | number)[] = [];
  #values = 0;
  #objects = 0;

  constructor(readonly note: Note) {}

  within(key: string | number, tree: Tree, convert: Convert): unknown {
    if (++this.#values > MAX_VALUES || (tree instanceof Map && ++this.#objects > MAX_OBJECTS)) {
      throw tooMuch(
        `too much in it: the limit is ${MAX_VALUES} values, ${MAX_OBJECTS} of them objects`,
      );
    }
    this.#path.push(key);
    const value = convert(tree, this);
    this.#path.pop();
    return value;
  }

  describe(tree: Tree): string {
    const steps = this.#path.map((key) => {
      if (typeof key === "number") return `[${key}]`;
      return /^[\w-]{1,40}$/.test(key) ? `.${key}` : `[${quote(key)}]`;
    });
    const path = steps.join("").replace(/^\./, "") || "the save";
    return tree instanceof Scalar ? `${path} (${quote(tree.text)}, line ${tree.line})` : path;
  }

  leaveOut(tree: Tree, why: string): undefined {
    this.note(`${this.describe(tree)} ${why} and was left out`);
    return undefined;
  }
}

/** For the few fields that are looked at before the schema is known. */
export function fieldOf(tree: Tree | undefined, name: string): Tree | undefined {
  if (!(tree instanceof Map)) return undefined;
  const gist = gistOf(name);
  for (const [key, value] of tree) if (gistOf(key) === gist) return withoutClass(value);
  return undefined;
}

const isNull = (tree: Tree): boolean =>
  tree instanceof Scalar && !tree.isQuoted && /^null$/i.test(tree.text);

/** libGDX adds a Java class name to a map, and wraps a value or a list whose type it must name. */
function withoutClass(tree: Tree): Tree {
  if (!(tree instanceof Map)) return tree;
  for (const [key, name] of tree) {
    if (!(/^class$/i.test(key) && name instanceof Scalar && name.text.includes("."))) continue;
    const rest = [...tree].filter(([other]) => other !== key);
    const [only] = rest;
    return only && rest.length === 1 && /^(value|items)$/i.test(only[0]) ? only[1] : new Map(rest);
  }
  return tree;
}

/** For a value that no schema describes. */
function plainOf(tree: Tree, place: Place): unknown {
  if (Array.isArray(tree)) return toList(() => plainOf, true)(tree, place);
  if (tree instanceof Map) return toObject((key) => [key, plainOf])(tree, place);
  if (isNull(tree)) return null;
  return tree.isQuoted ? tree.text : (numberIn(tree.text) ?? booleanIn(tree.text) ?? tree.text);
}

const itemName = oneOf(
  Object.keys(ITEMS).flatMap((kind) =>
    Array.from({ length: MAX_TIER }, (_, tier) => itemNameOf(kind as ItemKind, tier + 1)),
  ),
);

/** The kinds of text that have one right spelling. Any other text is taken as it is. */
const SPELLINGS = new Map<Schema, (text: string) => string>([
  [savedId, asId],
  [savedItem.shape.name.unwrap(), (text) => itemName(text) ?? text.trim()],
]);

export function spelled(spell: (text: string) => string) {
  const schema = z.string();
  SPELLINGS.set(schema, spell);
  return schema;
}

const scalar =
  (
    kind: string,
    read: (text: string) => unknown,
    isAmbiguous?: typeof isAmbiguousNumber,
  ): Convert =>
  (tree, place) => {
    if (!(tree instanceof Scalar)) return place.leaveOut(tree, `is not ${kind}`);
    const value = read(tree.text);
    if (value !== undefined) return value;
    if (!tree.isQuoted && /":/.test(tree.text)) {
      throw badFile(`A comma is missing in ${place.describe(tree)}.`);
    }
    if (isAmbiguous?.(tree.text)) {
      const fix = "Write it like 1234.5, with nothing between the thousands";
      throw badFile(`${place.describe(tree)} can be read in more than one way. ${fix}.`);
    }
    return place.leaveOut(tree, `is not ${kind}`);
  };

const toNumber = scalar("a number", numberIn, isAmbiguousNumber);

function toList(itemAt: (index: number) => Convert | undefined, keepsPlaces: boolean): Convert {
  return (tree, place) => {
    if (!Array.isArray(tree)) return place.leaveOut(tree, "is not a list");
    const values = tree.map((item, index) => place.within(index, item, itemAt(index) ?? plainOf));
    return keepsPlaces ? values : values.filter((value) => value !== undefined);
  };
}

/** `fieldFor` gives the right spelling of a key, and how to convert its value. */
function toObject(fieldFor: (key: string) => readonly [string, Convert]): Convert {
  return (tree, place) => {
    if (!(tree instanceof Map)) return place.leaveOut(tree, "is not an object");
    const spellings = new Map<string, string>();
    const entries: [string, unknown][] = [];
    for (const [key, child] of tree) {
      const [name, convert] = fieldFor(key);
      const earlier = spellings.get(name);
      if (earlier !== undefined) {
        const both = `${quote(earlier)} and ${quote(key)}`;
        throw badFile(`In ${place.describe(tree)}, ${both} mean the same. Remove one.`);
      }
      spellings.set(name, key);
      const value = place.within(name, child, convert);
      if (value !== undefined) entries.push([name, value]);
    }
    return Object.fromEntries(entries);
  };
}

const dropUnknown: Convert = (tree, place) => place.leaveOut(tree, "is not a known field");

function forObject({ shape, def }: z.ZodObject): Convert {
  const known = vocabulary(
    Object.entries(shape).map(([name, field]) => [name, [name, converterOf(field)] as const]),
  );
  const other = def.catchall instanceof z.ZodUnknown ? plainOf : dropUnknown;
  return toObject((key) => known(key) ?? [key, other]);
}

function forType(schema: Schema): Convert {
  if (schema instanceof z.ZodObject) return forObject(schema);
  if (schema instanceof z.ZodRecord) {
    const spell = SPELLINGS.get(schema.keyType) ?? asId;
    const convert = converterOf(schema.valueType);
    return toObject((key) => [spell(key), convert]);
  }
  if (schema instanceof z.ZodArray) {
    const convert = converterOf(schema.element);
    return toList(() => convert, false);
  }
  if (schema instanceof z.ZodTuple) {
    const items = schema.def.items.map(converterOf);
    const rest = schema.def.rest ? converterOf(schema.def.rest) : undefined;
    return toList((index) => items[index] ?? rest, true);
  }
  if (schema instanceof z.ZodEnum) {
    const words = schema.options.map(String);
    const wordFor = oneOf(words);
    return scalar(`one of ${words.join(", ")}`, (text) => wordFor(currentId(text)));
  }
  if (schema instanceof z.ZodNumber) return toNumber;
  if (schema instanceof z.ZodBoolean) return scalar("true or false", booleanIn);
  if (schema instanceof z.ZodString) return scalar("text", SPELLINGS.get(schema) ?? String);
  if (schema instanceof z.ZodLiteral && typeof schema.def.values[0] === "number") return toNumber;
  if (isTextOrInteger(schema)) return scalar("a whole number", exactInteger, isAmbiguousNumber);
  return plainOf;
}

const isTextOrInteger = (schema: Schema) =>
  schema instanceof z.ZodUnion &&
  schema.options.every((option) => option instanceof z.ZodString || option instanceof z.ZodNumber);

function converterOf(schema: Schema): Convert {
  let inner = schema;
  const wrappers = new Set<string>();
  for (let def = inner._zod.def; "innerType" in def || "in" in def; def = inner._zod.def) {
    wrappers.add(def.type);
    inner = ("innerType" in def ? def.innerType : def.in) as Schema;
  }
  const convert = forType(inner);
  return (tree, place) => {
    if (!isNull(tree)) return convert(withoutClass(tree), place);
    if (wrappers.has("nullable")) return null;
    return wrappers.has("optional") ? undefined : place.leaveOut(tree, "has no value");
  };
}

/** What this gives has the schema's types, but is not checked further. */
export const conform = (fields: Fields, schema: z.ZodObject, note: Note): unknown =>
  forObject(schema)(withoutClass(fields), new Place(note));
