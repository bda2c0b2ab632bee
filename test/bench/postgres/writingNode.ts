import { setTimeout as delay } from "node:timers/promises";

/** As in the engine's commit queue. */
const BATCH_INTERVAL_MS = 3;
/** As in the engine: a party that passes a door leaves one entry in the history. */
const MERGE_WINDOW_MS = 5000;

/** One room that goes round and round a take, from some point in it. */
class ReplayedRoom {
  commits = [];
  /** When the oldest of `commits` was due. */
  dueAtMs = 0;
  lastCommit = 0;
  sequence = 1;
  writing = Promise.resolve();
  nextAtMs: number;
  private index: number;
  private lastDoor;

  constructor(
    readonly id,
    readonly writer,
    private readonly take,
    private lapBeganAtMs: number,
  ) {
    this.index = take.writes.findIndex(({ atMs }) => lapBeganAtMs + atMs >= 0);
    this.nextAtMs = lapBeganAtMs + take.writes[this.index].atMs;
  }

  /** The place in the save of its next record. */
  placeFor({ kind }, atMs: number) {
    const sequence = ++this.sequence;
    const joins = kind === "door" && atMs - this.lastDoor?.sinceMs < MERGE_WINDOW_MS;
    const replaces = joins ? this.lastDoor.sequence : undefined;
    const sinceMs = joins ? this.lastDoor.sinceMs : atMs;
    if (kind !== "autosave") this.lastDoor = kind === "door" ? { sequence, sinceMs } : undefined;
    return { sequence, replaces, commit: this.lastCommit, savedAt: Date.now() };
  }

  next() {
    const write = this.take.writes[this.index++];
    if (this.index === this.take.writes.length) {
      this.index = 0;
      this.lapBeganAtMs += this.take.durationMs;
    }
    this.nextAtMs = this.lapBeganAtMs + this.take.writes[this.index].atMs;
    return write;
  }
}

/** The writes of one game server, through a store of its own, each at the time it was recorded. */
export class WritingNode {
  readonly rooms: ReplayedRoom[] = [];

  /** Its play stands still between two runs. */
  private playedMs = 0;
  private tally;

  constructor(readonly store) {}

  /** `phase`, from 0 to 1, is where in the take the room begins. */
  async open(id, take, phase) {
    const { header, document } = take.writes.at(-1).record;
    const first = { header: { ...header, kind: "start", sequence: 1, commit: 0 }, document };
    await this.store.create(id, { records: [first] });
    const writer = await this.store.acquire(id, { holder: id, run: "bench" });
    await writer.read();
    this.rooms.push(new ReplayedRoom(id, writer, take, -phase * take.durationMs));
  }

  /** Play does not wait for the database: what is due during a batch shares the next. */
  async run(forMs: number, tally) {
    const beganAt = performance.now() - this.playedMs;
    const clock = () => performance.now() - beganAt;
    const untilMs = this.playedMs + forMs;
    this.tally = tally;
    for (let now = clock(); now < untilMs; now = clock()) {
      this.playedMs = now;
      const batch = [];
      for (const room of this.rooms) {
        while (room.nextAtMs <= now) this.play(room, clock);
        if (room.commits.length === 0) continue;
        batch.push({ writer: room.writer, commits: room.commits, dueAtMs: room.dueAtMs });
        room.commits = [];
      }
      const [refusal] = batch.length > 0 ? (await this.store.append(batch)).values() : [];
      if (refusal) throw refusal;
      const storedAtMs = clock();
      for (const { commits, dueAtMs } of batch) {
        this.tally.commitWaitsMs.push(storedAtMs - dueAtMs);
        this.tally.commits += commits.length;
      }
      this.tally.batches += Math.sign(batch.length);
      if (storedAtMs - now < BATCH_INTERVAL_MS) await delay(now + BATCH_INTERVAL_MS - storedAtMs);
    }
    await Promise.all(this.rooms.map(({ writing }) => writing));
  }

  private play(room: ReplayedRoom, clock) {
    const dueAtMs = room.nextAtMs;
    const { commit, record } = room.next();
    if (commit) {
      if (room.commits.length === 0) room.dueAtMs = dueAtMs;
      room.commits.push({ ...commit, number: ++room.lastCommit });
      return;
    }
    const place = room.placeFor(record.header, dueAtMs);
    room.writing = room.writing.then(async () => {
      await room.writer.write({ ...record, header: { ...record.header, ...place } });
      this.tally.recordWaitsMs.push(clock() - dueAtMs);
    });
  }
}
