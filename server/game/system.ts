import type { Deed } from "../../shared/content/quests.ts";
import type { Action, Outcome } from "../../shared/protocol/actions.ts";
import type { Notice } from "../../shared/protocol/messages.ts";
import type { Checkpoint } from "./commands.ts";
import type { SavedSection } from "./saving/sections.ts";
import type { Character, Moments, World } from "./state.ts";

/** A handler checks everything first, so that a refusal changes nothing. */
export type ActionHandlers = {
  [Type in Action["type"]]: (
    character: Character,
    action: Extract<Action, { type: Type }>,
    world: World,
  ) => Outcome;
};

/** One part of the game: what it saves, the actions it answers and the moments it acts at. */
export interface System extends Partial<Moments> {
  sections?: readonly SavedSection[];
  actions?: Partial<ActionHandlers>;
}

const DONE: Outcome = Object.freeze({ ok: true });
export const accept = (text?: string): Outcome => (text ? { ok: true, text } : DONE);
export const refuse = (reason: string): Outcome => ({ ok: false, reason });

export function recordDeed(character: Character, deed: Deed, amount: number, world: World): void {
  for (const onDeed of world.hooks.onDeed) onDeed(character, deed, amount, world);
}

export function tell(world: World, memberId: string | null, kind: Notice["kind"], text: string) {
  world.outbox.notices.push({ memberId, notice: { kind, text } });
}

export function raiseCheckpoint({ id, stage }: Character, kind: Checkpoint["kind"], world: World) {
  // A daily run cannot be loaded back, so it keeps no history.
  if (world.run) return;
  world.outbox.checkpoints.push({ kind, memberId: id, place: stage.level.name });
}
