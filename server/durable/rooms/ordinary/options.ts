import { z } from "zod";
import type { Evolution } from "../../schema/index.ts";

export type DurableOptions = Evolution & {
  /** Fields of the room to save beside its state. No client sees them. */
  readonly serverOnly?: readonly string[];
  /** Makes each room a world, and names the join option that holds its key. Otherwise it is a match. */
  readonly world?: string;
  /** How long a seat is held after a restart, unless the room's own window is longer. Default 20. */
  readonly graceSeconds?: number;
  /** Gives every room the same random stream, as for a test. By default each has its own. */
  readonly seed?: string;
  /** What a room may hold back from its clients while the store is stalled. Default 16 MB. */
  readonly maxHeldBytes?: number;
};

export const DEFAULTS = { graceSeconds: 20, maxHeldBytes: 16 * 1024 * 1024 } as const;

const byClass = new WeakMap<object, DurableOptions>();

const name = z.string().min(1);
const optionsSchema = z.strictObject({
  serverOnly: z
    .array(name.regex(/^[^#]/, "A #private field cannot be read from outside"))
    .optional(),
  world: name.optional(),
  graceSeconds: z.number().min(0).optional(),
  seed: z.string().optional(),
  maxHeldBytes: z.number().positive().optional(),
  renamed: z.record(name, name).optional(),
  migrations: z.array(z.function()).optional(),
  unsaved: z.array(name).optional(),
});

/** Throws for a misspelt option, which would otherwise save less than was meant. */
export function setOptionsOf(roomClass: object, options: DurableOptions): void {
  if (optionsOf(roomClass)) throw new TypeError("This room is durable already.");
  const { error } = optionsSchema.safeParse(options);
  if (error) throw new TypeError(`The options of durable() are wrong.\n${z.prettifyError(error)}`);
  byClass.set(roomClass, options);
}

/** `undefined` unless the class extends what `durable` returned. */
export function optionsOf(roomClass: object | null | undefined): DurableOptions | undefined {
  if (!roomClass) return undefined;
  return byClass.get(roomClass) ?? optionsOf(Object.getPrototypeOf(roomClass));
}
