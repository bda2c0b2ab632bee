import { CALL_GAP_STEPS, CALLS } from "../../../shared/content/party.ts";
import { accept, refuse, type System } from "../system.ts";

export const calls = {
  actions: {
    call(character, { call }, world) {
      if (world.clockStep < character.nextCallStep) return refuse("Catch your breath first.");
      character.nextCallStep = world.clockStep + CALL_GAP_STEPS;
      const { id: memberId, stage, body } = character;
      const from = { memberId, level: stage.level.id, x: body.x, y: body.y };
      const notice = { kind: "call", text: CALLS[call], from } as const;
      world.outbox.notices.push({ memberId: null, notice });
      return accept();
    },
  },
} satisfies System;
