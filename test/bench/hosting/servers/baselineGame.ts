// What the baseline servers share: our rules, an input queue, and lowdb's JSONFile per game.
import { join } from "node:path";
import { Low } from "lowdb";
import { JSONFile } from "lowdb/node";
import { LocalGame } from "../../../../scripts/playthrough/localGame.ts";
import { ascentSave } from "../../../../server/game/save.ts";
import { STEP_MS } from "../../../../shared/movement/units.ts";
import { STEPS_PER_TICK } from "../../../../shared/protocol/messages.ts";
import { documentOf } from "../../documentOf.ts";
import { VIEW_LAG_STEPS } from "../party.ts";

// A baseline gathers its changes, so it writes less often than we do, and a crash loses some.
const PROGRESS_WAIT_MS = 300;
const MINOR_WAIT_MS = 4000;

export class BaselineGame {
  step = 0;
  /** Per member: inputs `{ step, buttons }` and requests `{ step, action, reply }`, in order. */
  readonly inputs = new Map();
  private readonly requests = [];
  private saveDueAtMs = Infinity;
  private wokeAtMs = 0;

  private constructor(
    private readonly db,
    private readonly live,
    readonly game,
    private readonly notify,
  ) {
    game.viewLagSteps = VIEW_LAG_STEPS;
    game.onTick = (result) => this.onTick(result);
  }

  static async open(id, notify) {
    const db = new Low(new JSONFile(join(process.env.BENCH_SAVES, `${id}.json`)), {});
    await db.read();
    const live = ascentSave.restore(db.data);
    return new BaselineGame(db, live, new LocalGame(live), notify);
  }

  join(memberId) {
    this.game.join(memberId);
    this.inputs.set(memberId, []);
  }

  /** A request without an action is a manual save. */
  request(memberId, { step, action }) {
    return new Promise((reply) => this.requests.push({ memberId, step, action, reply }));
  }

  advance() {
    this.makeSteps(1, () => {
      for (const [memberId, queue] of this.inputs) {
        while (queue[0]?.step <= this.step) this.game.hold(memberId, queue.shift().buttons);
      }
      this.game.step();
    });
  }

  /** Three steps in one call to the rules, as our own room makes them. */
  advanceOneTick() {
    this.makeSteps(STEPS_PER_TICK, () => {
      const commands = [];
      const arrivalStep = this.game.world.clockStep + 1;
      for (const [memberId, queue] of this.inputs) {
        if (queue.length === 0) continue;
        const packet = { number: 0, viewLagSteps: VIEW_LAG_STEPS, changes: queue.splice(0) };
        commands.push({ type: "input", memberId, packet, arrivalStep });
      }
      this.game.tick(commands);
    });
  }

  /** Lateness is judged only by the gap since the last call, which forgives a timer's drift. */
  private makeSteps(count, play) {
    const nowMs = performance.now();
    globalThis.countSteps(count, nowMs - (this.wokeAtMs || nowMs) - count * STEP_MS);
    this.wokeAtMs = nowMs;
    this.step += count;
    play();
    const { game } = this;
    if (this.requests.length > 0) this.answerRequests();
    this.saveDueAtMs = Math.min(this.saveDueAtMs, nowMs + MINOR_WAIT_MS);
    if (game.checkpoints.length > 0 || nowMs >= this.saveDueAtMs) void this.write();
  }

  private answerRequests() {
    const due = this.requests.filter(({ step }) => step <= this.step);
    for (const request of due.sort((a, b) => a.memberId.localeCompare(b.memberId))) {
      this.requests.splice(this.requests.indexOf(request), 1);
      const { memberId, action, reply } = request;
      if (action) reply(this.game.act(memberId, action));
      else if (!this.game.save(memberId).ok) reply({ ok: false });
      else reply(this.write().then(() => ({ ok: true })));
    }
  }

  private onTick({ progress, notices }) {
    if (progress) this.saveDueAtMs = Math.min(this.saveDueAtMs, this.wokeAtMs + PROGRESS_WAIT_MS);
    for (const { memberId, notice } of notices) this.notify(memberId, notice);
  }

  private write() {
    this.saveDueAtMs = Infinity;
    this.game.checkpoints.length = 0;
    this.db.data = documentOf(this.live);
    return this.db.write();
  }
}
