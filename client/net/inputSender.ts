import {
  type ButtonChange,
  encodeInput,
  HEARTBEAT_MS,
  MAX_CHANGES_PER_PACKET,
} from "../../shared/protocol/input.ts";

// No second holds more than 20 packets, yet two quick changes both leave at once.
const PACKETS_PER_SECOND = 18;
const BURST = 2;

interface SentPacket {
  number: number;
  sentAtMs: number;
  firstStep: number;
}

/** Sends button changes as they happen, and remembers which the server has not had yet. */
export class InputSender {
  private readonly unsent: ButtonChange[] = [];
  private readonly inFlight: SentPacket[] = [];
  private number = 0;
  private allowance = BURST;
  private sentAtMs = Number.NEGATIVE_INFINITY;

  constructor(private readonly send: (bytes: Uint8Array) => void) {}

  record(change: ButtonChange): void {
    this.unsent.push(change);
  }

  flush(nowMs: number, viewLagSteps: number): void {
    const idleMs = nowMs - this.sentAtMs;
    if (this.unsent.length === 0 && idleMs < HEARTBEAT_MS) return;
    const allowance = Math.min(BURST, this.allowance + (idleMs * PACKETS_PER_SECOND) / 1000);
    if (allowance < 1) return;
    this.allowance = allowance - 1;
    this.sentAtMs = nowMs;
    this.number = (this.number + 1) & 0xff;
    const changes = this.unsent.splice(0, MAX_CHANGES_PER_PACKET);
    const firstStep = changes[0]?.step ?? Number.POSITIVE_INFINITY;
    this.inFlight.push({ number: this.number, sentAtMs: nowMs, firstStep });
    this.send(encodeInput({ number: this.number, viewLagSteps, changes }));
  }

  /** Returns when the packet was sent, the first time that it is acknowledged. */
  acknowledge(number: number): number | undefined {
    const index = this.inFlight.findIndex((packet) => packet.number === number);
    return this.inFlight.splice(0, index + 1).at(-1)?.sentAtMs;
  }

  /** Whether the server ran this step without a change that belongs to it or before it. */
  serverGuessed(step: number): boolean {
    const unsentStep = this.unsent[0]?.step ?? Number.POSITIVE_INFINITY;
    return unsentStep <= step || this.inFlight.some((packet) => packet.firstStep <= step);
  }
}
