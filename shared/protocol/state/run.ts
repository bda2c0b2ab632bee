import { type SchemaType, schema, t } from "@colyseus/schema";

/** A run of the daily Labyrinth. Any other game has none. */
export const RunState = schema(
  {
    /** The timer waits in the first room, so that friends can gather. */
    started: t.boolean().default(false),
    over: t.boolean().default(false),
    seconds: t.uint32().default(0),
    floor: t.uint16().default(1),
    rooms: t.uint16().default(0),
  },
  "Run",
);
export type RunState = SchemaType<typeof RunState>;
