import { join } from "node:path";
import { setTimeout as delay, setImmediate as nextTurn } from "node:timers/promises";
import { messageOf } from "../errors.ts";
import type { SaveRecord } from "../store/records.ts";
import { retained } from "../store/retention.ts";
import { type Disk, ifMissing, isUnreadable } from "./disk.ts";
import { AUTOSAVE_FILES, CHECKPOINTS_FILE } from "./layout.ts";
import { decodeRecord } from "./recordCodec.ts";
import { NEWLINE } from "./sealedLine.ts";

export type ScannedRecord = SaveRecord & { line: Buffer };

export type FileScan = {
  path: string;
  /** `undefined` if the file is missing. */
  bytes: Buffer | undefined;
  /** Newest first. */
  good: ScannedRecord[];
  damage: string[];
};

export type FolderScan = {
  autosaves: [FileScan, FileScan];
  checkpoints: FileScan;
  /** As `StoredSave` has them. */
  records: SaveRecord[];
  damage: string[];
};

const REREAD_DELAY_MS = 20;
const MAX_REREADS = 10;
/** Checking a long history gives the event loop back after this much. */
const SLICE_BYTES = 1024 * 1024;

export async function scanFile(disk: Disk, folder: string, name: string): Promise<FileScan> {
  const path = join(folder, name);
  const bytes = await disk.read(path).catch(ifMissing);
  const scan: FileScan = { path, bytes, good: [], damage: [] };
  if (!bytes?.length) return { ...scan, damage: [`${name} is ${bytes ? "empty" : "missing"}`] };

  const badLines: number[] = [];
  for (let start = 0, number = 1; start < bytes.length; number++) {
    const end = bytes.indexOf(NEWLINE, start) + 1 || bytes.length;
    const line = bytes.subarray(start, end);
    const record = decodeRecord(line);
    if (record) scan.good.push({ ...record, line });
    else badLines.push(number);
    if (Math.floor(end / SLICE_BYTES) > Math.floor(start / SLICE_BYTES)) await nextTurn();
    start = end;
  }
  if (badLines.length > 0) {
    const others = badLines.length > 1 ? ` and ${badLines.length - 1} more` : "";
    scan.damage.push(`${name} is cut short or fails its checksum at line ${badLines[0]}${others}`);
  }
  scan.good = lastOfEachSequence(scan.good);
  return scan;
}

type Headed = Pick<SaveRecord, "header">;

function newestFirst(a: Headed, b: Headed): number {
  return b.header.sequence - a.header.sequence;
}

/** Newest first, from the order of a file, where a later line amends an earlier one. */
export function lastOfEachSequence<Item extends Headed>(lines: readonly Item[]): Item[] {
  return [...new Map(lines.map((item) => [item.header.sequence, item])).values()].sort(newestFirst);
}

export function scanAutosaves(disk: Disk, folder: string): Promise<[FileScan, FileScan]> {
  const [a, b] = AUTOSAVE_FILES;
  return Promise.all([scanFile(disk, folder, a), scanFile(disk, folder, b)]);
}

/** The retained checkpoints, given newest first, led by an autosave if that is newer still. */
export function listRecords<Item extends Headed>(checkpoints: Item[], autosaves: Item[]): Item[] {
  const records = retained(checkpoints);
  const [autosave] = autosaves.toSorted(newestFirst);
  const isNewest = autosave && autosave.header.sequence > (records[0]?.header.sequence ?? 0);
  return isNewest ? [autosave, ...records] : records;
}

/** For `catch`: a save with a file that cannot be read is damaged, since that may be its newest. */
export function ifUnreadable(error: unknown): { records: SaveRecord[]; damage: string[] } {
  if (!isUnreadable(error)) throw error;
  return { records: [], damage: [`a file cannot be read (${messageOf(error)})`] };
}

/** Reads every record of a save. `undefined` if there is no such folder. */
export async function scanFolder(disk: Disk, folder: string): Promise<FolderScan | undefined> {
  const [checkpoints, autosaves] = await Promise.all([
    scanFile(disk, folder, CHECKPOINTS_FILE),
    scanAutosaves(disk, folder),
  ]);
  const files = [checkpoints, ...autosaves];
  const isBare = files.every(({ bytes }) => !bytes);
  if (isBare && !(await disk.list(folder).catch(ifMissing))) return undefined;

  const records = listRecords(
    checkpoints.good,
    autosaves.flatMap(({ good }) => good),
  );
  return {
    autosaves,
    checkpoints,
    records: records.map(({ header, document }) => ({ header, document })),
    damage: files.flatMap(({ damage }) => damage),
  };
}

/** For a reader who is not the owner: a record caught mid-write changes, and real damage stays. */
export async function scanFolderInUse(disk: Disk, folder: string): Promise<FolderScan | undefined> {
  let scan = await scanFolder(disk, folder);
  for (let rereads = 0; scan?.damage.length && rereads < MAX_REREADS; rereads++) {
    const before = damagedBytes(scan);
    await delay(REREAD_DELAY_MS);
    scan = await scanFolder(disk, folder);
    if (scan && damagedBytes(scan).equals(before)) break;
  }
  return scan;
}

function damagedBytes({ autosaves, checkpoints }: FolderScan): Buffer {
  const damaged = [...autosaves, checkpoints].filter(({ damage }) => damage.length > 0);
  return Buffer.concat(damaged.flatMap(({ bytes }) => bytes ?? []));
}
