import { uniformInt } from "pure-rand/distribution/uniformInt";
import { xoroshiro128plus } from "pure-rand/generator/xoroshiro128plus";
import { Recorder } from "../../../server/durable/saves/recorder.ts";
import { AUTOSAVE, defineSave, openFileStore, Saves } from "../../../server/durable/storage.ts";
import { claim, diskError, silentLogger as logger, record } from "../../support/records.ts";
import { documentOf, type Facts, FOLDER, ID, Promises } from "./promises.ts";
import { SimulatedDisk, type Sync } from "./simulatedDisk.ts";

const definition = defineSave({
  format: 1,
  sections: [],
  createWorld: () => ({}),
  createCharacter: () => ({}),
});

const ERRORS = ["ENOSPC", "EIO", "EPERM", "EBUSY"];
const DEATHS = ["kill", "power cut"];
export const FAULTS = [...ERRORS, ...DEATHS, "stall"];
/** Two short of the number at which the history is pruned. */
const IMPORTED_CHECKPOINTS = 50;
const MAX_ATTEMPTS = 200;

/** The life of one save on a bad disk, with the power cut before every step. A seed replays it. */
export class Simulation {
  readonly cuts: { during: string; step: string; disk: SimulatedDisk; promises: Promises }[] = [];
  readonly faults = new Set<string>();
  hasPruned = false;
  #promises = Promises.none;
  #during = "start";
  #disk: SimulatedDisk;
  #saves = undefined;
  #game = undefined;
  #fault = { name: "", remainingSteps: 0 };
  #lastValue = 100;
  readonly #roll;

  /** Every fourth seed has a sound disk, so that each operation is also cut at its plain steps. */
  constructor(
    readonly seed: number,
    without?: Sync,
  ) {
    const generator = xoroshiro128plus(Math.imul(seed, 0x9e3779b1));
    this.#roll = (limit) => uniformInt(generator, 0, limit - 1);
    this.#disk = Object.assign(new SimulatedDisk(this.#roll), { without });
  }

  /** What went wrong, if anything did. */
  async run(): Promise<string | undefined> {
    const crash = await this.#live().then(
      () => undefined,
      (error) => `seed ${this.seed}, ${this.#during}: ${error.stack}`,
    );
    await this.#saves?.close();
    const verdicts = this.cuts.map(async ({ during, step, disk, promises }) => {
      const broken = await promises.brokenBy(disk).catch(String);
      return broken && `seed ${this.seed}, ${during}, before ${step}: ${broken}`;
    });
    return (await Promise.all(verdicts)).find(Boolean) ?? crash;
  }

  async #live() {
    await this.#do("start", {}, async () => {});
    await (this.seed % 3 === 0 ? this.#import() : this.#create());
    for (const kind of [AUTOSAVE, "door", "door", AUTOSAVE, "door"]) await this.#commit(kind);
    await this.#shelve();
    for (let count = 0; count < 8; count++) await this.#commit(this.#roll(3) ? AUTOSAVE : "door");
    const target = await this.#commit("manual");
    const { gold: abandoned } = await this.#commit(AUTOSAVE);
    await this.#offline("restore", { gold: target.gold }, (it) => it.restore(ID, target.sequence));
    this.#promises = this.#promises.keeping(abandoned);
    const gold = ++this.#lastValue;
    await this.#offline("replace", { gold }, (saves) => saves.replace(ID, documentOf(gold)));
    await this.#offline("delete", { place: "deleted" }, (saves) => saves.delete(ID), "not-found");
    await this.#offline("undelete", { place: "present" }, (it) => it.undelete(ID), "not-found");
    await this.#commit(AUTOSAVE);
    await this.#offline("delete", { place: "deleted" }, (saves) => saves.delete(ID), "not-found");
    await this.#offline("purge", { place: "absent" }, ({ store }) => store.purge(Infinity));
  }

  #create() {
    const options = { id: ID, document: documentOf(1), attachment: 1 };
    const facts: Facts = { place: "present", gold: 1, attachment: 1 };
    return this.#do("create", facts, () => this.#saves.create(options), "exists");
  }

  #import() {
    const records = Array.from({ length: IMPORTED_CHECKPOINTS }, (_, index) => ({
      header: record(IMPORTED_CHECKPOINTS - index, "door").header,
      json: JSON.stringify(documentOf(0)),
    }));
    const create = () => this.#saves.store.create(ID, { records, attachment: 1 });
    return this.#do("import", { place: "present", gold: 0, attachment: 1 }, create, "exists");
  }

  async #commit(kind: string) {
    const gold = ++this.#lastValue;
    const snapshot = { json: JSON.stringify(documentOf(gold)), summary: null };
    const during = kind === AUTOSAVE ? "commit" : "checkpoint";
    const { sequence } = await this.#do(during, { place: "present", gold }, async () => {
      if (!this.#game) {
        const writer = await this.#saves.store.acquire(ID, claim());
        this.#game = { writer, recorder: new Recorder(ID, writer, { logger }) };
      }
      return this.#game.recorder.record({ kind }, snapshot, 1);
    });
    if (kind !== AUTOSAVE) this.#promises = this.#promises.keeping(gold);
    return { gold, sequence };
  }

  async #shelve() {
    for (const value of [2, 3]) {
      const attach = () => this.#saves.store.attachments.update(ID, () => value);
      await this.#do("attachment", { place: "present", attachment: value }, attach);
    }
    for (const entry of [1, 2, undefined]) {
      await this.#do("entry", { entry }, () =>
        this.#saves.store.entries.update("entry", () => entry),
      );
    }
  }

  async #offline(during: string, facts: Facts, work, doneAlready?: string) {
    await this.#release();
    return this.#do(during, facts, () => work(this.#saves), doneAlready);
  }

  /** Tries until it is acknowledged, or is refused because a failed attempt did happen. */
  async #do(during: string, facts: Facts, work, doneAlready?: string) {
    this.#during = during;
    this.#promises = this.#promises.tried(facts);
    for (let attempt = 1; ; attempt++) {
      try {
        if (DEATHS.includes(this.#fault.name)) await this.#restart();
        this.#disk.onStep = (step, path) => this.#step(step, path);
        this.#saves ??= await openFileStore(FOLDER, { disk: this.#disk, logger }).then(
          (store) => new Saves({ store, definition, logger }),
        );
        const result = await work();
        this.#promises = this.#promises.acknowledged(facts);
        this.#cut("the next operation");
        return result;
      } catch (error) {
        if (attempt > 1 && doneAlready && error.code === doneAlready) return;
        if (!error.message.includes("simulated") || attempt === MAX_ATTEMPTS) throw error;
      }
    }
  }

  async #release() {
    await this.#game?.writer.release();
    this.#game = undefined;
  }

  /** The dead process's every step fails, so closing it changes nothing on the disk. */
  async #restart() {
    await this.#release();
    await this.#saves?.close();
    this.#saves = undefined;
    if (this.#fault.name === "power cut") this.#disk = this.#disk.afterPowerCut();
    this.#fault = { name: "", remainingSteps: 0 };
  }

  async #step(step: string, renamedTo?: string) {
    // On a sound disk only pruning replaces the history, and it runs on behind later operations.
    if (renamedTo?.endsWith(".jsonl") && this.faults.size === 0) this.hasPruned = true;
    if (this.#fault.remainingSteps !== Infinity) this.#cut(step);
    const isRisky = this.seed % 4 !== 0 && this.#during !== "start";
    if (isRisky && this.#fault.remainingSteps === 0 && this.#roll(14) === 0) {
      const name = FAULTS[this.#roll(FAULTS.length)];
      this.#fault = { name, remainingSteps: DEATHS.includes(name) ? Infinity : 1 + this.#roll(4) };
      this.faults.add(name);
    }
    if (this.#fault.remainingSteps === 0) return;
    this.#fault.remainingSteps--;
    if (this.#fault.name !== "stall") throw diskError(this.#fault.name);
    // Counted in turns and not in time, so that a seed always gives the same order.
    for (let turns = this.#roll(200); turns > 0; turns--) await undefined;
  }

  #cut(step: string) {
    if (this.#during === "start" && step !== "the next operation") return;
    const disk = this.#disk.afterPowerCut();
    this.cuts.push({ during: this.#during, step, disk, promises: this.#promises });
  }
}
