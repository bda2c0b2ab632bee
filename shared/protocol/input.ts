import { ALL_BUTTONS } from "../movement/buttons.ts";

// Input is sent when the buttons change, not every step: receiving packets is most of what a
// stock server does. A packet is its number (1 byte), the view lag (1), then for each change the
// step (2, wrapping) and the buttons (2). One with no change is a heartbeat.
const HEADER_BYTES = 2;
const CHANGE_BYTES = 4;
export const MAX_CHANGES_PER_PACKET = 16;
export const MAX_VIEW_LAG_STEPS = 20;
export const HEARTBEAT_MS = 400;

export interface ButtonChange {
  step: number;
  buttons: number;
}

export interface InputPacket {
  /** Wraps at 256. */
  number: number;
  /** How far behind the player's own hero the rest of their screen is. */
  viewLagSteps: number;
  changes: ButtonChange[];
}

/** The full step nearest to `near` that ends in these 16 bits. */
const unwrapStep = (wrapped: number, near: number): number =>
  near + (((wrapped - near) << 16) >> 16);

export function encodeInput({ number, viewLagSteps, changes }: InputPacket): Uint8Array {
  return Uint8Array.of(
    number,
    viewLagSteps,
    ...changes.flatMap(({ step, buttons }) => [step, step >> 8, buttons, buttons >> 8]),
  );
}

/** Undefined for bytes that no client of ours would send. */
export function decodeInput(
  bytes: Uint8Array,
  nearStep: number,
  start = 0,
  end = bytes.length,
): InputPacket | undefined {
  const count = (end - start - HEADER_BYTES) / CHANGE_BYTES;
  if (!Number.isInteger(count) || count > MAX_CHANGES_PER_PACKET) return undefined;
  const changes: ButtonChange[] = [];
  for (let offset = start + HEADER_BYTES; offset < end; offset += CHANGE_BYTES) {
    const buttons = wordAt(bytes, offset + 2);
    if (buttons & ~ALL_BUTTONS) return undefined;
    changes.push({ step: unwrapStep(wordAt(bytes, offset), nearStep), buttons });
  }
  const viewLagSteps = bytes[start + 1] as number;
  if (viewLagSteps > MAX_VIEW_LAG_STEPS) return undefined;
  return { number: bytes[start] as number, viewLagSteps, changes };
}

const wordAt = (bytes: Uint8Array, offset: number) =>
  (bytes[offset] as number) | ((bytes[offset + 1] as number) << 8);
