import { z } from "zod";

type Schema = z.core.$ZodType;

function unwrap(schema: Schema): Schema {
  if (schema instanceof z.ZodPipe) return unwrap(schema.in);
  if (schema instanceof z.ZodLazy) return unwrap(schema.unwrap());
  const definition = schema._zod.def;
  return "innerType" in definition ? unwrap(definition.innerType as Schema) : schema;
}

function childOf(schema: Schema, value: unknown, key: PropertyKey): Schema | undefined {
  if (schema instanceof z.ZodObject) return schema.shape[String(key)];
  if (schema instanceof z.ZodArray) return schema.element;
  if (schema instanceof z.ZodRecord) return schema.valueType;
  if (schema instanceof z.ZodTuple)
    return schema.def.items[Number(key)] ?? schema.def.rest ?? undefined;
  if (schema instanceof z.ZodDiscriminatedUnion) {
    const { discriminator } = schema.def;
    const tag = Reflect.get(Object(value), discriminator);
    const option = schema.options.find((each) => each._zod.propValues?.[discriminator]?.has(tag));
    return option && childOf(unwrap(option), value, key);
  }
  return undefined;
}

/**
 * Whether `path` leads to a list or record, whose entries can be skipped one by one.
 * A zod issue cannot tell: a tuple's looks like a list's, and an object's like a record's.
 */
export function isCollection(root: Schema, rootValue: unknown, path: readonly PropertyKey[]) {
  let schema = unwrap(root);
  let value = rootValue;
  for (const key of path) {
    const child = childOf(schema, value, key);
    value = Reflect.get(Object(value), key);
    if (!child) return Array.isArray(value);
    schema = unwrap(child);
  }
  if (schema instanceof z.ZodTuple || schema instanceof z.ZodObject) return false;
  return schema instanceof z.ZodRecord || Array.isArray(value);
}
