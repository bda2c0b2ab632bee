import { AUTOSAVE } from "../../server/durable/storage.ts";

/** A record whose document says which one it is. */
export const record = (sequence: number, kind = AUTOSAVE, header = {}, ballast = "") => ({
  header: { sequence, format: 1, savedAt: 0, kind, summary: null, ...header },
  json: JSON.stringify({ world: { sequence, ballast }, characters: {} }),
});

export const claim = (holder = "room") => ({ holder, onLost() {} });

export const sequencesOf = (records) => records.map(({ header }) => header.sequence);

export const silentLogger = { info() {}, warn() {}, error() {} };

export const diskError = (code: string) => Object.assign(new Error(`${code}: simulated`), { code });
