import { setTimeout as delay } from "node:timers/promises";
import { matchMaker } from "@colyseus/core";
import { messageOf } from "../errors.ts";
import type { DurableRooms } from "../rooms/ordinary/durableRooms.ts";
import { type Answer, isRecent, mailboxOf, type Request } from "./mailbox.ts";

const POLL_MS = 1000;

/** Carries out what `ascent-durable restore` asks of this process. Returns a way to stop. */
export function answerRequests(rooms: DurableRooms): () => void {
  const { saves } = rooms;
  const mailbox = mailboxOf(saves);
  const stopping = new AbortController();

  async function isOurs({ saveId }: Request): Promise<boolean> {
    const holder = await saves.store.holderOf(saveId);
    return holder === undefined || holder.startsWith(`${matchMaker.processId}_`);
  }

  async function carryOut({ saveId, checkpoint }: Request): Promise<Answer> {
    if ((await saves.describe(saveId)).deletedAt !== undefined) await rooms.undelete(saveId);
    const { undo } = await rooms.rollBack(saveId, checkpoint);
    saves.logger.info({ saveId, checkpoint }, "Rolled back from the command line");
    return { undo };
  }

  async function answerWaiting(): Promise<void> {
    for (const request of (await mailbox.waiting()).filter(isRecent)) {
      if (!(await isOurs(request)) || !(await mailbox.take(request.id))) continue;
      const answer = await carryOut(request).catch((error) => ({ error: messageOf(error) }));
      await mailbox.answer(request.id, answer);
    }
  }

  void (async () => {
    const { signal } = stopping;
    while (await delay(POLL_MS, true, { signal, ref: false }).catch(() => false)) {
      // A store that is down is reported by its writers, and the command says that nobody answered.
      await answerWaiting().catch(() => {});
    }
  })();
  return () => stopping.abort();
}
