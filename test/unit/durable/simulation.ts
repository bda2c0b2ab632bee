import { uniformInt } from "pure-rand/distribution/uniformInt";
import { xoroshiro128plus } from "pure-rand/generator/xoroshiro128plus";
import { z } from "zod";
import { defineSave, openFileStore, Saves, sectionsOf } from "../../../server/durable/storage.ts";
import { diskError, silentLogger as logger, record } from "../../support/records.ts";
import { documentOf, type Facts, Promises } from "./promises.ts";
import { SimulatedDisk, type Sync } from "./simulatedDisk.ts";
import { SimulatedRoom } from "./simulatedRoom.ts";

const { worldField } = sectionsOf();
const definition = defineSave({
  format: 1,
  sections: [worldField("gold", z.int()), worldField("ballast", z.string())],
  createWorld: () => ({}),
  createCharacter: () => ({}),
});

const FOLDER = "/host/saves";
/** All are played together. The first also goes through the rest of a save's life. */
const IDS = ["first", "second", "third"];
const [ID] = IDS;
const ERRORS = ["ENOSPC", "EIO", "EPERM", "EBUSY"];
const DEATHS = ["kill", "power cut"];
export const FAULTS = [...ERRORS, ...DEATHS, "stall"];
/** Two short of the number at which the history is pruned. */
const IMPORTED_CHECKPOINTS = 50;
/** A few batches, so that the journal is begun anew, crowded and cut back many times. */
const SEGMENT_BYTES = 1500;
const TICKS = 24;
const MAX_ATTEMPTS = 200;

const pause = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms));

/** Three games on a bad disk, with the power cut before every step. It needs fake timers. */
export class Simulation {
  readonly cuts = [];
  /** The faults that it met, and the things that it saw the store do. */
  readonly seen = new Set<string>();
  #promises = Object.fromEntries(IDS.map((id) => [id, Promises.none]));
  #during = "start";
  #disk: SimulatedDisk;
  #saves = undefined;
  #rooms = new Map();
  #fault = { name: "", remainingSteps: 0 };
  #lastValue = 100;
  #crash: string | undefined;
  readonly #roll;

  /** Every fourth seed has a sound disk, so that each operation is also cut at its plain steps. */
  constructor(
    readonly seed: number,
    readonly without?: Sync | "gate",
  ) {
    const generator = xoroshiro128plus(Math.imul(seed, 0x9e3779b1));
    this.#roll = (limit) => uniformInt(generator, 0, limit - 1);
    this.#disk = Object.assign(new SimulatedDisk(this.#roll), { without });
  }

  async live(): Promise<void> {
    await this.#live().catch((error) => {
      this.#crash = `seed ${this.seed}, ${this.#during}: ${error.stack}`;
    });
    await this.#saves?.close();
  }

  /** What went wrong, if anything did. */
  async verdict(): Promise<string | undefined> {
    const verdicts = this.cuts.map(async ({ during, step, disk, promises }) => {
      const store = openFileStore(FOLDER, { disk, readOnly: true });
      const checks = IDS.map((id) =>
        store.then((it) => promises[id].brokenIn(it, id)).catch(String),
      );
      const broken = (await Promise.all(checks)).find(Boolean);
      return broken && `seed ${this.seed}, ${during}, before ${step}: ${broken}`;
    });
    return (await Promise.all(verdicts)).find(Boolean) ?? this.#crash;
  }

  async #live() {
    await this.#do("start", ID, {}, async () => {});
    for (const id of IDS)
      await (id === ID && this.seed % 3 === 0 ? this.#import() : this.#create(id));
    await this.#play();
    await this.#shelve();
    const target = await this.#checkpoint("manual");
    const { gold: abandoned } = await this.#checkpoint("door");
    await this.#offline("restore", { gold: target.gold }, (it) => it.restore(ID, target.sequence));
    this.#promise(ID, (promises) => promises.keeping(abandoned));
    const gold = ++this.#lastValue;
    await this.#offline("replace", { gold }, (saves) => saves.replace(ID, documentOf(gold)));
    await this.#offline("delete", { place: "deleted" }, (saves) => saves.delete(ID), "not-found");
    await this.#offline("undelete", { place: "present" }, (it) => it.undelete(ID), "not-found");
    await this.#checkpoint("door");
    await this.#offline("delete", { place: "deleted" }, (saves) => saves.delete(ID), "not-found");
    await this.#offline("purge", { place: "absent" }, ({ store }) => store.purge(Infinity));
    this.#during = "stop";
  }

  #create(id: string) {
    const options = { id, document: documentOf(1), attachment: 1 };
    const facts: Facts = { place: "present", gold: 1, attachment: 1 };
    return this.#do("create", id, facts, () => this.#saves.create(options), "exists");
  }

  #import() {
    const records = Array.from({ length: IMPORTED_CHECKPOINTS }, (_, index) => ({
      header: record(IMPORTED_CHECKPOINTS - index, "door").header,
      document: Buffer.from(JSON.stringify(documentOf(0))),
    }));
    const create = () => this.#saves.store.create(ID, { records, attachment: "1" });
    return this.#do("import", ID, { place: "present", gold: 0, attachment: 1 }, create, "exists");
  }

  /** Nobody waits for anything here. Only what the clients are sent makes a promise. */
  async #play() {
    for (let tick = 0; tick < TICKS; tick++) {
      await this.#do("play", ID, {}, () => this.#openRooms());
      for (const [id, room] of this.#rooms) {
        const gold = this.#roll(2) ? ++this.#lastValue : undefined;
        if (gold) this.#promise(id, (promises) => promises.tried({ gold }));
        room.tick(gold);
        if (!gold || this.#roll(id === ID ? 3 : 12) > 0) continue;
        room.save.checkpoint("door", { by: `${gold}` }).then(
          () => this.#promise(id, (promises) => promises.keeping(gold)),
          () => {},
        );
      }
      await pause(50);
    }
  }

  async #openRooms() {
    for (const id of IDS.filter((each) => !this.#rooms.has(each))) {
      const save = await this.#saves.open(id);
      const onShown = (gold) => this.#promise(id, (promises) => promises.acknowledged({ gold }));
      this.#rooms.set(id, new SimulatedRoom(save, onShown, this.without !== "gate"));
      // A client who joins is shown the game as it loaded.
      this.#rooms.get(id).tick();
    }
  }

  async #checkpoint(kind: string) {
    const gold = ++this.#lastValue;
    const { sequence } = await this.#do("checkpoint", ID, { gold }, async () => {
      await this.#openRooms();
      this.#promise(ID, (promises) => promises.tried({ place: "present", gold }));
      this.#rooms.get(ID).tick(gold);
      return this.#rooms.get(ID).save.checkpoint(kind);
    });
    this.#promise(ID, (promises) => promises.keeping(gold));
    return { gold, sequence };
  }

  async #shelve() {
    for (const attachment of [2, 3]) {
      const attach = () => this.#saves.attachments(z.int()).update(ID, () => attachment);
      await this.#do("attachment", ID, { attachment }, attach);
    }
    for (const entry of [1, 2, undefined]) {
      await this.#do("entry", ID, { entry }, () =>
        this.#saves.entries(z.int()).update(ID, () => entry),
      );
    }
  }

  async #offline(during: string, facts: Facts, work, doneAlready?: string) {
    await this.#closeRooms();
    return this.#do(during, ID, facts, () => work(this.#saves), doneAlready);
  }

  /** Tries until it is acknowledged, or is refused because a failed attempt did happen. */
  async #do(during: string, id: string, facts: Facts, work, doneAlready?: string) {
    this.#promise(id, (promises) => promises.tried(facts));
    for (let attempt = 1; ; attempt++) {
      try {
        if (DEATHS.includes(this.#fault.name)) await this.#restart();
        this.#disk.onStep = (step, path) => this.#step(step, path);
        this.#saves ??= await this.#start();
        this.#during = during;
        const result = await work();
        this.#promise(id, (promises) => promises.acknowledged(facts));
        this.#cut("the next operation");
        return result;
      } catch (error) {
        if (attempt > 1 && doneAlready && error.code === doneAlready) return;
        const isSimulated = /simulated/.test(`${error.message} ${error.cause?.message}`);
        if (!isSimulated || attempt === MAX_ATTEMPTS) throw error;
      }
    }
  }

  async #start() {
    const options = { disk: this.#disk, logger, segmentBytes: SEGMENT_BYTES };
    const store = await openFileStore(FOLDER, options);
    const { append } = store;
    store.append = (batch) => {
      if (batch.length === IDS.length) this.seen.add("a batch of every game");
      return append.call(store, batch);
    };
    const onCommit = ({ kind }) => this.#during === "play" && this.seen.add(`a written ${kind}`);
    return new Saves({ store, definition, logger, onCommit });
  }

  #promise(id: string, change: (promises: Promises) => Promises) {
    this.#promises = { ...this.#promises, [id]: change(this.#promises[id]) };
  }

  async #closeRooms() {
    for (const { save } of this.#rooms.values()) save.abandon();
    for (const { save } of this.#rooms.values()) await save.released;
    this.#rooms.clear();
  }

  /** The dead process's every step fails, so closing it changes nothing on the disk. */
  async #restart() {
    await this.#closeRooms();
    await this.#saves?.close();
    this.#saves = undefined;
    if (this.#fault.name === "power cut") this.#disk = this.#disk.afterPowerCut();
    this.#fault = { name: "", remainingSteps: 0 };
    this.#during = "recovery";
  }

  async #step(step: string, path = "") {
    const disk = this.#disk;
    if (step === "rename" && path.endsWith("checkpoints.jsonl")) this.seen.add("a pruned history");
    if (step === "remove" && this.#during === "play" && path.includes("journal/")) {
      this.seen.add("a journal cut back");
    }
    // So that the writes of several games overlap.
    if (step === "sync of a write") await pause(this.#roll(8));
    if (disk !== this.#disk) throw diskError("EIO");
    if (this.#fault.remainingSteps !== Infinity) this.#cut(step);
    const isRisky = this.seed % 4 !== 0 && this.#during !== "start";
    if (isRisky && this.#fault.remainingSteps === 0 && this.#roll(40) === 0) {
      const name = FAULTS[this.#roll(FAULTS.length)];
      this.#fault = { name, remainingSteps: DEATHS.includes(name) ? Infinity : 1 + this.#roll(4) };
      this.seen.add(name);
    }
    if (this.#fault.remainingSteps === 0) return;
    this.#fault.remainingSteps--;
    if (this.#fault.name !== "stall") throw diskError(this.#fault.name);
    await pause(this.#roll(400));
    if (DEATHS.includes(this.#fault.name)) throw diskError(this.#fault.name);
  }

  #cut(step: string) {
    if (this.#during === "start" && step !== "the next operation") return;
    const disk = this.#disk.afterPowerCut();
    this.cuts.push({ during: this.#during, step, disk, promises: this.#promises });
  }
}
