import { AUTOSAVE } from "../../server/durable/storage.ts";

/** A record whose document says which one it is. */
export const record = (sequence: number, kind = AUTOSAVE, header = {}, ballast = "") => ({
  header: { sequence, format: 1, savedAt: 0, kind, summary: null, ...header },
  document: Buffer.from(JSON.stringify({ world: { sequence, ballast }, characters: {} })),
});

export const claim = (holder = "room") => ({ holder, run: crypto.randomUUID().slice(0, 8) });

/** A commit that sets the document's `world.sequence` to `value`. */
export const commit = (number: number, value: unknown = number) => ({
  number,
  header: { savedAt: number },
  edits: JSON.stringify([[["world", "sequence"], value]]),
});

export const sequencesOf = (records) => records.map(({ header }) => header.sequence);

export const silentLogger = { info() {}, warn() {}, error() {} };

export const diskError = (code: string) => Object.assign(new Error(`${code}: simulated`), { code });
