import { SaveError } from "../errors.ts";
import { AUTOSAVE, type Commit, type RecordHeader, type SaveRecord } from "../store/records.ts";
import { retained } from "../store/retention.ts";
import type { SaveWriter, StoredSave } from "../store/store.ts";
import type { CommitsToStore } from "./commitRows.ts";
import type { Database } from "./database.ts";
import { ownershipLost } from "./fences.ts";
import type { Lease, Leases } from "./leases.ts";
import { readSave } from "./readSave.ts";
import { IS_WHOLE_RECORD, type RecordWriter } from "./recordRows.ts";
import { LAYOUT } from "./tables.ts";

/** Opens a statement with `owned`, which has the save's id if it is ours. It ends earlier turns. */
const OWNED = `
  with owned as (
    update ascent_saves set turn = $4, deleted_at = $5
    where id = $1 and process = $2 and fence = $3 and turn <= $4 and holder is not null
      and deleted_at is null
    returning id
  )`;

const DROP_UNACKNOWLEDGED = `,
  dropped as (delete from ascent_commits using owned where save_id = id and last_number > $6)`;

const SET_DAMAGE_ASIDE = `,
  records as (
    delete from ascent_records using owned
    where save_id = id and not ${IS_WHOLE_RECORD}
    returning ascent_records.*
  ),
  commits as (
    delete from ascent_commits using owned where save_id = id and last_number > $6
    returning ascent_commits.*
  ),
  kept as (
    insert into ascent_set_aside (source, key, contents)
    select 'ascent_records', save_id, to_jsonb(records) from records
    union all
    select 'ascent_commits', save_id, to_jsonb(commits) from commits
  )`;

/** All that pruning needs to remember of a checkpoint. */
const outlineOf = ({ header }: SaveRecord) => ({ header: { ...header, summary: null } });

export type WriterParts = { database: Database; leases: Leases; records: RecordWriter };

/** One save, for the holder of its fence. */
export class PostgresWriter implements SaveWriter {
  readonly #parts: WriterParts;
  readonly #lease: Lease;
  #checkpoints: { header: RecordHeader }[] = [];
  #newestSequence = 0;
  /** The number of the last commit that is known to be stored, by itself or in a record. */
  #lastCommit = 0;
  #freedCommit = 0;
  #hasWrittenNewest = false;
  #hasDamage = false;
  #settingAside: Promise<void> | undefined;
  /** The turn that the save's row is known to have. */
  #storedTurn = 0;
  /** An append has failed, so the table may have commits that the holder does not count on. */
  #needsRecord = false;

  constructor(parts: WriterParts, lease: Lease) {
    this.#parts = parts;
    this.#lease = lease;
  }

  async read(): Promise<StoredSave> {
    const { id } = this.#lease;
    const options = { wanted: "newest", layout: LAYOUT, checksAll: true } as const;
    const found = await readSave(this.#parts.database, id, options);
    if (!found) throw ownershipLost(id);
    const { checkpoints, ...save } = found;
    const newest = save.records[0]?.header;
    this.#checkpoints = checkpoints.map(outlineOf);
    this.#newestSequence = newest?.sequence ?? 0;
    this.#lastCommit = save.commits.at(-1)?.number ?? newest?.commit ?? 0;
    this.#hasDamage = save.damage.length > 0;
    return save;
  }

  async write(record: SaveRecord): Promise<void> {
    const { sequence, commit = 0 } = record.header;
    const isNewest = sequence > this.#newestSequence;
    const { kept, pruned } = this.#historyWith(record);
    const neededRecord = this.#needsRecord;
    try {
      await this.#clearTheWay();
      const isStored = await this.#parts.records.write({
        fence: { ...this.#lease },
        record,
        pruned,
        freedBefore: this.#freedCommit,
        endsEarlierRuns: isNewest && !this.#hasWrittenNewest,
      });
      if (!isStored) throw ownershipLost(this.#lease.id);
    } catch (error) {
      this.#lease.turn++;
      throw error;
    }
    this.#checkpoints = kept;
    if (!isNewest) return;
    this.#newestSequence = sequence;
    this.#hasWrittenNewest = true;
    // An append that is on its way may hold older commits, so the next record looks from here.
    this.#freedCommit = Math.min(commit, this.#lastCommit);
    this.#lastCommit = Math.max(commit, this.#lastCommit);
    if (neededRecord) this.#needsRecord = false;
  }

  delete(deletedAt: number): Promise<void> {
    return this.#change("", [], deletedAt);
  }

  async release(): Promise<void> {
    const { leases } = this.#parts;
    if (leases.holds(this.#lease)) await leases.release([this.#lease]);
  }

  get hasDamage(): boolean {
    return this.#hasDamage;
  }

  /** New commits must not be stored among old ones that cannot be read. */
  setDamageAside(): Promise<void> {
    this.#settingAside ??= this.#change(SET_DAMAGE_ASIDE, [this.#lastCommit])
      .then(() => {
        this.#hasDamage = false;
      })
      .finally(() => {
        this.#settingAside = undefined;
      });
    return this.#settingAside;
  }

  /** This save's part of an append, or why it may have none. */
  toAppend(commits: readonly Commit[]): CommitsToStore | Error {
    const { id } = this.#lease;
    if (!this.#parts.leases.holds(this.#lease)) return ownershipLost(id);
    if (commits.length > 0 && (this.#needsRecord || this.#hasDamage)) {
      return new SaveError("write-failed", `Save ${id} needs a whole record before any commit.`);
    }
    return { fence: { ...this.#lease }, base: this.#newestSequence, commits };
  }

  appended({ commits }: CommitsToStore): void {
    this.#lastCommit = Math.max(this.#lastCommit, commits.at(-1)?.number ?? 0);
  }

  /** Returns why a statement that ran would have refused it. */
  notAppended({ fence, commits }: CommitsToStore): Error {
    const wasOvertaken = fence.turn < this.#lease.turn;
    if (commits.length > 0) {
      this.#lease.turn++;
      this.#needsRecord = true;
    }
    return wasOvertaken
      ? new SaveError("write-failed", `Commits of save ${fence.id} came after a failed write.`)
      : ownershipLost(fence.id);
  }

  #historyWith(record: SaveRecord) {
    const { kind, sequence } = record.header;
    if (kind === AUTOSAVE) return { kept: this.#checkpoints, pruned: [] };
    const history = [
      outlineOf(record),
      ...this.#checkpoints.filter(({ header }) => header.sequence !== sequence),
    ].sort((one, other) => other.header.sequence - one.header.sequence);
    const kept = new Set(retained(history));
    // One statement cannot both write and delete a row, so this record waits for the next pruning.
    const stays = (item: { header: RecordHeader }) =>
      kept.has(item) || item.header.sequence === sequence;
    return {
      kept: history.filter(stays),
      pruned: history.filter((item) => !stays(item)).map(({ header }) => header.sequence),
    };
  }

  /** Shuts out the statements that we gave up on, and removes what a new record must not be joined to. */
  async #clearTheWay(): Promise<void> {
    if (!this.#parts.leases.holds(this.#lease)) throw ownershipLost(this.#lease.id);
    // By itself, because a statement that waits for a late one does not see the rows that it added.
    if (this.#storedTurn < this.#lease.turn) await this.#change("");
    if (this.#hasDamage) await this.setDamageAside();
    if (this.#needsRecord) await this.#change(DROP_UNACKNOWLEDGED, [this.#lastCommit]);
  }

  async #change(steps: string, values: unknown[] = [], deletedAt?: number): Promise<void> {
    const { id, processId, fence, turn } = this.#lease;
    const fencing = [id, processId, fence, turn, deletedAt];
    const text = `${OWNED}${steps} select from owned`;
    const owned = await this.#parts.database.run(text, [...fencing, ...values]);
    if (owned.length === 0) throw ownershipLost(id);
    this.#storedTurn = turn;
  }
}
