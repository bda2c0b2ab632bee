// What each member's latest actions came to. A receipt is saved in the same commit as its action's
// effect, so after any crash a repeated action finds either both or neither.
import { z } from "zod";
import { ActionId, type Outcome } from "../../../shared/protocol/actions.ts";
import { LIMITS } from "../../../shared/protocol/limits.ts";
import { savedId } from "../savedValues.ts";
import { worldSection } from "../saving/sections.ts";
import type { World } from "../state.ts";
import { accept, type System } from "../system.ts";

/** More than a player can have on their way when a connection is lost. */
const KEPT_PER_MEMBER = 12;
const MAX_TEXT_LENGTH = 500;

export function earlierOutcome(world: World, memberId: string, id?: string): Outcome | undefined {
  const text = id === undefined ? undefined : world.receipts.get(memberId)?.get(id);
  return text === undefined ? undefined : accept(text);
}

/** A refusal changed nothing, so it needs none. */
export function keepReceipt(
  world: World,
  memberId: string,
  id: string | undefined,
  outcome: Outcome,
) {
  if (id === undefined || !outcome.ok) return;
  const earlier = [...(world.receipts.get(memberId) ?? [])].slice(1 - KEPT_PER_MEMBER);
  const kept = new Map(earlier).set(id, outcome.text ?? "");
  world.receipts = new Map(world.receipts).set(memberId, kept);
}

export const receipts = {
  sections: [
    worldSection({
      key: "receipts",
      progress: [(world) => world.receipts],
      schema: z.array(
        z.object({ memberId: savedId, texts: z.record(ActionId, z.string().max(MAX_TEXT_LENGTH)) }),
      ),
      capture: (world) =>
        Array.from(world.receipts, ([memberId, texts]) => ({
          memberId,
          texts: Object.fromEntries(texts),
        })),
      restore(world, saved) {
        world.receipts = new Map(
          saved
            .slice(-LIMITS.members)
            .map(({ memberId, texts }) => [
              memberId,
              new Map(Object.entries(texts).slice(-KEPT_PER_MEMBER)),
            ]),
        );
      },
    }),
  ],

  onExpel({ id }, world) {
    world.receipts = new Map([...world.receipts].filter(([memberId]) => memberId !== id));
  },
} satisfies System;
