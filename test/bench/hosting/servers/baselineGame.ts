// What the two baseline servers share: our rules, an input queue, and lowdb's JSONFile per game.
import { join } from "node:path";
import { Low } from "lowdb";
import { JSONFile } from "lowdb/node";
import { Game } from "../../../../server/game/game.ts";
import { ascentSave } from "../../../../server/game/save.ts";
import { STEP_MS } from "../../../../shared/movement/units.ts";
import { VIEW_LAG_STEPS } from "../party.ts";

// The waits of our own autosave, so that all three hosts write equally often.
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
    readonly game,
    private readonly notify,
  ) {}

  static async open(id, notify) {
    const db = new Low(new JSONFile(join(process.env.BENCH_SAVES, `${id}.json`)), {});
    await db.read();
    return new BaselineGame(db, new Game(ascentSave.restore(db.data)), notify);
  }

  join(memberId) {
    this.game.join(memberId);
    this.inputs.set(memberId, []);
  }

  /** A request without an action is a manual save. */
  request(memberId, { step, action }) {
    return new Promise((reply) => this.requests.push({ memberId, step, action, reply }));
  }

  /** Lateness is judged only by the gap since the last step, which forgives a timer's drift. */
  advance() {
    const nowMs = performance.now();
    globalThis.countSteps(1, nowMs - (this.wokeAtMs || nowMs) - STEP_MS);
    this.wokeAtMs = nowMs;
    const { game } = this;
    const step = ++this.step;
    for (const [memberId, queue] of this.inputs) {
      const controls = game.character(memberId)?.controls;
      while (queue[0]?.step <= step) {
        const { buttons } = queue.shift();
        if (!controls) continue;
        controls.pressed |= buttons & ~controls.held;
        controls.held = buttons;
        controls.viewLagSteps = VIEW_LAG_STEPS;
      }
    }
    game.step(step);
    if (this.requests.length > 0) this.answerRequests();
    this.deliverOutbox(nowMs);
  }

  private answerRequests() {
    const due = this.requests.filter(({ step }) => step <= this.step);
    for (const request of due.sort((a, b) => a.memberId.localeCompare(b.memberId))) {
      this.requests.splice(this.requests.indexOf(request), 1);
      const { memberId, action, reply } = request;
      if (action) reply(this.game.act(memberId, action));
      else if (this.game.whyCannotSave(memberId)) reply({ ok: false });
      else reply(this.write().then(() => ({ ok: true })));
    }
  }

  private deliverOutbox(nowMs) {
    const { outbox } = this.game;
    if (outbox.minor) this.saveDueAtMs = Math.min(this.saveDueAtMs, nowMs + MINOR_WAIT_MS);
    if (outbox.progress) this.saveDueAtMs = Math.min(this.saveDueAtMs, nowMs + PROGRESS_WAIT_MS);
    if (outbox.checkpoints.length > 0 || nowMs >= this.saveDueAtMs) void this.write();
    outbox.minor = false;
    outbox.progress = false;
    if (outbox.checkpoints.length + outbox.notices.length === 0) return;
    outbox.checkpoints.length = 0;
    for (const { memberId, notice } of outbox.notices.splice(0)) this.notify(memberId, notice);
  }

  private write() {
    this.saveDueAtMs = Infinity;
    this.db.data = this.game.capture();
    return this.db.write();
  }
}
