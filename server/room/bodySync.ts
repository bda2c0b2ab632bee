import type { Body } from "../../shared/movement/body.ts";
import { STEPS_PER_SECOND } from "../../shared/movement/units.ts";
import type { Sync } from "../../shared/protocol/tick.ts";
import type { Character } from "../game/state.ts";

const SYNC_EVERY_STEPS = STEPS_PER_SECOND;

/** Decides when a player is sent their own exact body. */
export class BodySync {
  private dueStep = 0;
  private body: Body | undefined;
  private revision = 0;
  private surprises = 0;

  /** Call after each tick. Returns undefined while the client's own prediction will do. */
  take({ body, controls }: Pick<Character, "body" | "controls">, step: number): Sync | undefined {
    const { surprises, packet, heardStep } = controls;
    const isPredicted =
      body === this.body && body.revision === this.revision && surprises === this.surprises;
    if (isPredicted && step < this.dueStep) return undefined;
    this.dueStep = step + SYNC_EVERY_STEPS;
    this.body = body;
    this.revision = body.revision;
    this.surprises = surprises;
    return { step, packet: Math.max(0, packet), packetArrivalStep: heardStep, body };
  }
}
