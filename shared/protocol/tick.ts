// What every player is sent 20 times a second: a byte of flags, a sync if flagged, and the moves of
// their stage. The schema is patched only when something else has changed, in about a tick of five.
import { decode, encode, type Iterator } from "@colyseus/schema";
import { BODY_FIELDS, type Body, createBody } from "../movement/body.ts";
import type { MoveList } from "./moves.ts";

const HAS_SYNC = 1;
const PATCH_FOLLOWS = 2;

/**
 * The server's word on a player's own body. The client predicts the same steps, so this is sent
 * once a second, at once when the client cannot have foreseen it, and in the first tick.
 */
export interface Sync {
  /** The step that the body has just made. */
  step: number;
  /** The last input packet received, and the step on which it arrived. */
  packet: number;
  packetArrivalStep: number;
  body: Body;
}

export interface Tick {
  sync: Sync | undefined;
  moves: number[];
  /** The tick is not whole until the schema patch that is the next message. */
  patchFollows: boolean;
}

export function encodeTick(
  bytes: Uint8Array,
  cursor: Iterator,
  sync: Sync | undefined,
  moves: MoveList | undefined,
  patchFollows: boolean,
): void {
  bytes[cursor.offset++] = (sync ? HAS_SYNC : 0) | (patchFollows ? PATCH_FOLLOWS : 0);
  if (sync) {
    encode.number(bytes, sync.step, cursor);
    bytes[cursor.offset++] = sync.packet;
    encode.number(bytes, sync.packetArrivalStep - sync.step, cursor);
    for (const field of BODY_FIELDS) encode.number(bytes, sync.body[field], cursor);
  }
  if (!moves) return;
  for (let at = 0; at < moves.length; at++) {
    encode.number(bytes, moves.numbers[at] as number, cursor);
  }
}

export function decodeTick(bytes: Uint8Array): Tick {
  const cursor = { offset: 0 };
  const nextByte = () => bytes[cursor.offset++] as number;
  const next = () => decode.number(bytes, cursor) as number;
  const flags = nextByte();
  let sync: Sync | undefined;
  if (flags & HAS_SYNC) {
    const step = next();
    const body = createBody({ x: 0, y: 0 });
    sync = { step, packet: nextByte(), packetArrivalStep: step + next(), body };
    for (const field of BODY_FIELDS) body[field] = next();
  }
  const moves: number[] = [];
  while (cursor.offset < bytes.length) moves.push(next());
  return { sync, moves, patchFollows: (flags & PATCH_FOLLOWS) !== 0 };
}
