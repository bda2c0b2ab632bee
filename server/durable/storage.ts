// The engine without its rooms, for code that should not wait for Colyseus to load.
export type { Gate } from "./engine/gate.ts";
export type { Health } from "./engine/healthProbe.ts";
export type { HeldSave, SaveListener } from "./engine/heldSave.ts";
export { type CheckpointChoice, START } from "./engine/history.ts";
export type { CommitEvent, FailureEvent } from "./engine/pendingWrites.ts";
export { type EngineOptions, type RestoreOptions, SaveEngine } from "./engine/saveEngine.ts";
export type { ReadSave, SaveCondition, SaveInfo } from "./engine/saveReader.ts";
export type { Shelf } from "./engine/shelf.ts";
export type { SaveStatus, Urgency } from "./engine/urgency.ts";
export { isSaveError, SaveError, type SaveErrorCode } from "./errors.ts";
export {
  type ByteRange,
  type Disk,
  type FileState,
  nodeDisk,
  type SyncedFile,
} from "./files/disk.ts";
export { type FileStoreOptions, openFileStore } from "./files/openFileStore.ts";
export type { Logger } from "./logger.ts";
export { openPostgresStore, type PostgresStoreOptions } from "./postgres/openPostgresStore.ts";
export type { OpenSave } from "./saves/openSave.ts";
export {
  type CreateOptions,
  type Replaced,
  type ReplaceOptions,
  Saves,
  type SavesOptions,
} from "./saves/saves.ts";
export * from "./sections/index.ts";
export {
  type Annotation,
  AUTOSAVE,
  type Commit,
  MANUAL,
  type RecordHeader,
  type RecordLabel,
  type SaveRecord,
  UNDO,
} from "./store/records.ts";
export { HISTORY_LIMITS, retained } from "./store/retention.ts";
export {
  type Append,
  type Claim,
  DAMAGED,
  type NewSave,
  type SaveStore,
  type SaveWriter,
  type StoredSave,
  type ValueStore,
  type Wanted,
} from "./store/store.ts";
export {
  type CopyReport,
  copyStore,
  type Problem,
  type ProgressOptions,
  type VerifyReport,
} from "./store/wholeStore.ts";
