import { randomUUID } from "node:crypto";
import { setTimeout as delay } from "node:timers/promises";
import { type CheckpointChoice, findCheckpoint } from "../engine/history.ts";
import { SaveEngine } from "../engine/saveEngine.ts";
import { isSaveError } from "../errors.ts";
import { type Mailbox, mailboxOf } from "../requests/mailbox.ts";
import { checkpointChoice, findSave, readSaves } from "./findSave.ts";
import { becomeFolderOwner } from "./folderOwner.ts";
import { openStoreAt, type StoreLocation } from "./location.ts";
import type { Report } from "./program.ts";

/** A server looks for requests every second. */
const PICKUP_MS = { ifHeld: 10_000, otherwise: 2500 };
const ANSWER_MS = 60_000;
const POLL_MS = 100;

type Wish = { saveId: string; checkpoint: CheckpointChoice };
type Done = { undo: number };

export async function restore(options: StoreLocation, saveId = "", words = ""): Promise<Report> {
  becomeFolderOwner(options);
  // Looks before it opens the store for writing, which would create a mistyped folder.
  const { sequence } = await readSaves(options, async (saves) => {
    const { headers } = await findSave(saves, saveId, "none");
    return findCheckpoint(saveId, headers, checkpointChoice(words));
  });
  const { undo } = await rollBack(options, { saveId, checkpoint: sequence });
  return {
    json: { id: saveId, checkpoint: sequence, undo },
    text: `Restored checkpoint ${sequence}.\nTo undo this: ascent-durable restore ${saveId} ${undo}`,
  };
}

/** Through a server if there is one, so that the room's clients stay. Otherwise in the store. */
async function rollBack(options: StoreLocation, wish: Wish): Promise<Done> {
  const store = await openStoreAt(options, {}).catch((error) => {
    if (!isSaveError(error, "held")) throw error;
  });
  if (!store) {
    const ask = (mailbox: Mailbox) => askServer(mailbox, wish, PICKUP_MS.ifHeld);
    return (await readSaves(options, (saves) => ask(mailboxOf(saves)))) ?? noAnswer();
  }
  const saves = new SaveEngine({ store });
  try {
    // A database can be in use without this save being open.
    if (options.database !== undefined) {
      const isHeld = (await store.holderOf(wish.saveId)) !== undefined;
      const patienceMs = isHeld ? PICKUP_MS.ifHeld : PICKUP_MS.otherwise;
      const done = await askServer(mailboxOf(saves), wish, patienceMs);
      if (done) return done;
      if ((await store.holderOf(wish.saveId)) !== undefined) noAnswer();
    }
    if ((await saves.describe(wish.saveId)).deletedAt) await saves.undelete(wish.saveId);
    return await saves.rollBack(wish.saveId, wish.checkpoint);
  } finally {
    await saves.close();
  }
}

function noAnswer(): never {
  throw new Error(
    "A server holds this save and did not take the request, so nothing has changed. " +
      "Only one that has called restoreRooms does. Stop it, and try again.",
  );
}

/** `undefined` if no server took the request in time, which then none will. */
async function askServer(
  mailbox: Mailbox,
  wish: Wish,
  pickupMs: number,
): Promise<Done | undefined> {
  const id = randomUUID();
  const answerWithin = async (patienceMs: number) => {
    for (let waitedMs = 0; waitedMs < patienceMs; waitedMs += POLL_MS) {
      await delay(POLL_MS);
      const answer = await mailbox.answerTo(id);
      if (answer) return answer;
    }
    return undefined;
  };
  await mailbox.post({ id, ...wish, postedAt: Date.now() });
  try {
    let answer = await answerWithin(pickupMs);
    if (!answer && (await mailbox.take(id))) return undefined;
    answer ??= await answerWithin(ANSWER_MS);
    if (!answer)
      throw new Error("The server took the request and has not answered. See its history.");
    if ("error" in answer) throw new Error(answer.error);
    return answer;
  } finally {
    await mailbox.remove(id);
  }
}
