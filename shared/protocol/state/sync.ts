import { type SchemaType, schema, t } from "@colyseus/schema";

/**
 * The server's word on a player's own body. The client predicts the same steps, so this is sent
 * once a second, and at once when the client cannot have foreseen it.
 */
export const SyncState = schema(
  {
    /** The step that the body has just made. */
    step: t.uint32().default(0),
    /** The last input packet received, and the step on which it arrived; both wrap. */
    packet: t.uint8().default(0),
    packetArrivalStep: t.uint16().default(0),
    x: t.uint16().default(0),
    y: t.uint16().default(0),
    vx: t.int16().default(0),
    vy: t.int16().default(0),
    facing: t.int8().default(1),
    mode: t.uint8().default(0),
    modeSteps: t.uint8().default(0),
    crouched: t.uint8().default(0),
    coyoteSteps: t.uint8().default(0),
    jumpBufferSteps: t.uint8().default(0),
    airJumps: t.uint8().default(0),
    airDashes: t.uint8().default(0),
    stamina: t.uint16().default(0),
    staminaRestSteps: t.uint8().default(0),
    stunSteps: t.uint16().default(0),
    held: t.uint16().default(0),
    jumps: t.uint8().default(0),
    speedPercent: t.uint16().default(100),
    refillPercent: t.uint16().default(100),
    revision: t.uint8().default(0),
  },
  "Sync",
);
export type SyncState = SchemaType<typeof SyncState>;
