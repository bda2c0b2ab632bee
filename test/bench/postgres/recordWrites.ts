// Replays the bots' input through the real engine, and notes what it hands to the store and when.
import { setImmediate as nextTurn } from "node:timers/promises";
import { LocalGame } from "../../../scripts/playthrough/localGame.ts";
import { Saves } from "../../../server/durable/storage.ts";
import { ascentSave } from "../../../server/game/save.ts";
import { STEP_MS } from "../../../shared/movement/units.ts";
import { STEPS_PER_TICK } from "../../../shared/protocol/messages.ts";
import { MEMBERS, VIEW_LAG_STEPS } from "../hosting/party.ts";
import { record } from "../hosting/recordings.ts";

/** How long the engine lets positions and timers wait, when no progress takes them along. */
const MINOR_WAIT_MS = 850;

/** `store`, with every commit and record of a save also given to `note`. */
function observed(store, note) {
  const idsByWriter = new Map();
  const acquire = async (id, claim) => {
    const writer = await store.acquire(id, claim);
    const write = writer.write.bind(writer);
    idsByWriter.set(writer, id);
    writer.write = (record) => {
      note(id, { record });
      return write(record);
    };
    return writer;
  };
  const append = (batch) => {
    for (const { writer, commits } of batch) {
      for (const commit of commits) note(idsByWriter.get(writer), { commit });
    }
    return store.append(batch);
  };
  return new Proxy(store, {
    get: (_, name) => ({ acquire, append })[name] ?? store[name]?.bind?.(store) ?? store[name],
  });
}

async function replay(save, { tracks, steps }, take) {
  const game = new LocalGame(save.live);
  game.viewLagSteps = VIEW_LAG_STEPS;
  let hasProgress = false;
  let committedAtMs = 0;
  game.onTick = ({ progress }) => {
    hasProgress ||= progress;
  };
  for (const id of MEMBERS) game.join(id);

  for (let step = 1; step <= steps; step++) {
    const isNow = (event) => event.step === step;
    for (const [index, { changes }] of tracks.entries()) {
      for (const { buttons } of changes.filter(isNow)) game.hold(MEMBERS[index], buttons);
    }
    game.step();
    if (step % STEPS_PER_TICK > 0) continue;
    for (const [index, { requests }] of tracks.entries()) {
      for (const { action } of requests.filter(isNow)) {
        if (action) game.act(MEMBERS[index], action);
        else game.save(MEMBERS[index]);
      }
    }
    take.durationMs = step * STEP_MS;
    const checkpoints = game.checkpoints.splice(0);
    if (
      !hasProgress &&
      checkpoints.length === 0 &&
      take.durationMs - committedAtMs < MINOR_WAIT_MS
    ) {
      continue;
    }
    hasProgress = false;
    committedAtMs = take.durationMs;
    save.commit();
    await Promise.all([
      new Promise((resolve) => save.gate.pass(resolve)),
      ...checkpoints.map(({ kind, place, memberId: by }) => save.checkpoint(kind, { place, by })),
    ]);
    await nextTurn();
  }
}

/** Each take is the writes of one game, by their time in it. The last is the record of its close. */
export async function recordWrites(store, { count, seconds }) {
  const takes = new Map();
  const note = (id, write) =>
    takes.get(id).writes.push({ ...write, atMs: takes.get(id).durationMs });
  const saves = new Saves({ store: observed(store, note), definition: ascentSave });
  await Promise.all(
    record({ count, seconds }).map(async (recording) => {
      const { id } = await saves.create({ document: recording.document });
      takes.set(id, { writes: [], durationMs: 0 });
      const save = await saves.open(id);
      await replay(save, recording, takes.get(id));
      await save.close();
    }),
  );
  await saves.close();
  return [...takes.values()];
}
