// The engine without its rooms, for code that should not wait for Colyseus to load.
export { isSaveError, SaveError, type SaveErrorCode } from "./errors.ts";
export { type ByteRange, type Disk, nodeDisk, type SyncedFile } from "./files/disk.ts";
export { type FileStoreOptions, openFileStore } from "./files/openFileStore.ts";
export type { Logger } from "./logger.ts";
export { openPostgresStore, type PostgresStoreOptions } from "./postgres/openPostgresStore.ts";
export type { Health } from "./saves/healthProbe.ts";
export type { OpenSave, SaveListener } from "./saves/openSave.ts";
export type { CommitEvent, FailureEvent } from "./saves/recorder.ts";
export type { CheckpointChoice, Replaced, ReplaceOptions } from "./saves/replacement.ts";
export type { ReadSave, SaveCondition, SaveInfo } from "./saves/saveReader.ts";
export { type CreateOptions, Saves, type SavesOptions } from "./saves/saves.ts";
export type { Change, SaveStatus } from "./saves/unsaved.ts";
export * from "./sections/index.ts";
export { retained } from "./store/retention.ts";
export {
  AUTOSAVE,
  type Claim,
  MANUAL,
  type NewSave,
  type RecordHeader,
  type RecordLabel,
  type SaveRecord,
  type SaveStore,
  type SaveWriter,
  type Shelf,
  type StoredSave,
  UNDO,
  type WantedRecord,
} from "./store/store.ts";
export { type CopyReport, copyStore, type Problem, type VerifyReport } from "./store/wholeStore.ts";
