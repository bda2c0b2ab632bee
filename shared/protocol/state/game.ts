import { type SchemaType, schema, t } from "@colyseus/schema";
import { CHARACTER_FIELDS, schemaSeenBy } from "../../fields.ts";
import { SheetState } from "./sheet.ts";
import { StageState } from "./stage.ts";
import { WorldState } from "./world.ts";

export type SaveMark = "saved" | "saving" | "behind" | "failed";

/** `won` lasts while the win screen is up. Only a `playing` character obeys the buttons. */
export type Activity = "playing" | "downed" | "dead" | "passage" | "won";

/** A member as the whole party sees them, online or not. */
export const MemberState = schema(
  {
    ...schemaSeenBy(CHARACTER_FIELDS, "party"),
    name: t.string().default(""),
    colour: t.uint8().default(0),
    owner: t.boolean().default(false),
    /** Has been offered the game by its owner. */
    heir: t.boolean().default(false),
    online: t.boolean().default(false),
    level: t.string().default(""),
    activity: t.string<Activity>().default("playing"),
    health: t.uint16().default(0),
    maxHealth: t.uint16().default(0),
    /** While downed: the time left for help to come, and how far that help has got. */
    downedSeconds: t.uint8().default(0),
    revivedTenths: t.uint8().default(0),
  },
  "Member",
);
export type MemberState = SchemaType<typeof MemberState>;

export const GameState = schema(
  {
    /** The room's clock, which runs on through a pause. A client keeps it from the ticks. */
    step: t.uint32().default(0).noSync(),
    paused: t.boolean().default(false),
    saveMark: t.string<SaveMark>().default("saved"),
    members: t.map(MemberState),
    world: t.ref(WorldState),
    /** By level id. A client receives only the one it is in. */
    stages: t.map(StageState).view(),
    /** By member id. A client receives only its own. */
    sheets: t.map(SheetState).view(),
  },
  "Game",
);
export type GameState = SchemaType<typeof GameState>;
