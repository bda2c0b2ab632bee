import { z } from "zod";
import { PERK_IDS, PET_NAMES, SPIN_KINDS, UPGRADE_IDS } from "../content/ids.ts";
import { PIXEL } from "../movement/units.ts";

/** How near a door, NPC, stall or item a client offers to use it. The server allows some slack. */
export const REACH = 22 * PIXEL;

const id = z.string().max(80);
const slot = z.int().min(1).max(5);
const action = <Type extends string, Shape extends z.ZodRawShape>(type: Type, shape: Shape) =>
  z.strictObject({ type: z.literal(type), ...shape });

/** Every intention that is not a button. */
export const Action = z.discriminatedUnion("type", [
  action("enterDoor", { id }),
  action("talk", { id }),
  action("pickUp", { id }),
  /** Selects the slot, and uses what is in it if that is a consumable. */
  action("useSlot", { slot }),
  action("selectSlot", { slot }),
  /** Without a quantity, the whole stack. */
  action("drop", { slot, quantity: z.int().min(1).max(99).optional() }),
  action("raiseShield", {}),
  action("freezeTime", {}),
  action("buyItem", { slot: z.int().min(1).max(10) }),
  action("buyFromStall", { id }),
  action("sell", { slot }),
  action("spin", { kind: z.enum(SPIN_KINDS) }),
  action("buyPet", { name: z.enum(PET_NAMES) }),
  action("choosePet", { name: z.enum(PET_NAMES).nullable() }),
  action("buyUpgrade", { id: z.enum(UPGRADE_IDS) }),
  action("respawn", {}),
  action("tryAgain", { perks: z.array(z.enum(PERK_IDS)).max(PERK_IDS.length) }),
  action("leaveWinScreen", {}),
  action("endCutscene", {}),
  /** `step` is the room step that the player's screen showed. */
  action("stopMarker", { step: z.uint32() }),
  /** Only under `--debug`. */
  action("tp", { level: id }),
]);
export type Action = z.infer<typeof Action>;

/** `text` is for the player: an NPC's line, a spin's prize. A refusal changed nothing. */
export type Outcome = { ok: true; text?: string } | { ok: false; reason: string };
