import { z } from "zod";
import { PERK_IDS, PET_NAMES, SPIN_KINDS, UPGRADE_IDS } from "../content/ids.ts";
import { SLOT_COUNT } from "../content/items.ts";
import { OFFERING_IDS } from "../content/offerings.ts";
import { CALL_IDS } from "../content/party.ts";
import { MAX_COUNT } from "../fields.ts";
import { PIXEL } from "../movement/units.ts";
import type { Activity } from "./state/game.ts";

/** How near a door, NPC, stall or item a client offers to use it. The server allows some slack. */
export const REACH = 22 * PIXEL;

const id = z.string().max(80);
const slot = z.int().min(1).max(SLOT_COUNT);
/** Without one, the whole stack. */
const quantity = z.int().min(1).max(99).optional();
const perks = z.array(z.enum(PERK_IDS)).max(PERK_IDS.length);
/** As a history lists it. */
export const CheckpointId = z.string().regex(/^\d{1,15}$/);
const ALWAYS: Activity[] = ["playing", "downed", "dead", "passage", "won"];
const action = <Input extends z.ZodRawShape>(sentWhile: Activity | Activity[], input: Input) => ({
  sentWhile: [sentWhile].flat(),
  input,
});

/** Every intention that is not a button: who may send it, and its input. One system answers each. */
export const ACTIONS = {
  enterDoor: action("playing", { id }),
  talk: action("playing", { id }),
  /** With a full bag, it swaps: see `slotToSwap`. */
  pickUp: action("playing", { id }),
  /** Selects the slot, and draws its weapon or uses its consumable. */
  useSlot: action("playing", { slot }),
  /** Leaves the weapon in hand as it is, so that stepping past another changes nothing. */
  selectSlot: action("playing", { slot }),
  drop: action("playing", { slot, quantity }),
  /** Without a kind, the Ballistic Shield if it is held. */
  raiseShield: action("playing", { kind: z.enum(["SHIELD", "BALLISTIC_SHIELD"]).optional() }),
  freezeTime: action("playing", {}),
  buyItem: action("playing", { slot: z.int().min(1).max(10) }),
  buyFromStall: action("playing", { id }),
  sell: action("playing", { slot, quantity }),
  spin: action("playing", { kind: z.enum(SPIN_KINDS) }),
  buyPet: action("playing", { name: z.enum(PET_NAMES) }),
  choosePet: action("playing", { name: z.enum(PET_NAMES).nullable() }),
  buyUpgrade: action("playing", { id: z.enum(UPGRADE_IDS) }),
  dropGold: action("playing", { quantity: z.int().min(1).max(MAX_COUNT) }),
  /** At a shrine, as is `makeOffering`. */
  choosePerks: action("playing", { perks }),
  makeOffering: action("playing", { id: z.enum(OFFERING_IDS) }),
  goToFriend: action("playing", { memberId: id }),
  call: action(["playing", "downed", "dead"], { call: z.enum(CALL_IDS) }),
  askForLoad: action(ALWAYS, { checkpoint: CheckpointId }),
  vote: action(ALWAYS, { agrees: z.boolean() }),
  /** Only in the daily Labyrinth. */
  endRun: action(ALWAYS, {}),
  giveUp: action("downed", {}),
  respawn: action("dead", {}),
  tryAgain: action("dead", { perks }),
  leaveWinScreen: action("won", {}),
  endCutscene: action("passage", {}),
  /** `step` is the room step that the player's screen showed. */
  stopMarker: action("passage", { step: z.uint32() }),
  /** Only under `--debug`. */
  tp: action("playing", { level: id }),
};

/** An action that is sent again with the same id, as `once`, only gets its first outcome again. */
export const ActionId = z.string().regex(/^[A-Za-z][\w-]{0,23}$/);

type InputOf<Type extends keyof typeof ACTIONS> = (typeof ACTIONS)[Type]["input"];
type Parsed<Input extends z.ZodRawShape> = keyof Input extends never
  ? unknown
  : z.infer<z.ZodObject<Input>>;
export type Action = {
  [Type in keyof typeof ACTIONS]: { type: Type; once?: string } & Parsed<InputOf<Type>>;
}[keyof typeof ACTIONS];

const [first, ...others] = Object.entries(ACTIONS).map(([type, { input }]) =>
  z.strictObject({ type: z.literal(type), once: ActionId.optional(), ...input }),
);
export const Action = z.discriminatedUnion("type", [
  first as z.ZodObject,
  ...others,
]) as z.ZodType<Action>;

/** `text` is for the player: an NPC's line, a spin's prize. A refusal changed nothing. */
export type Outcome = { ok: true; text?: string } | { ok: false; reason: string };
