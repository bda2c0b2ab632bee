export type SaveErrorCode =
  /** No such save, or it is deleted. */
  | "not-found"
  | "checkpoint-not-found"
  /** The id is taken. */
  | "exists"
  /** An id, key or document that cannot be stored. */
  | "invalid"
  /** Nothing good is left to read. The stored bytes are untouched. */
  | "damaged"
  /** Written by a later version of the game. The stored bytes are untouched. */
  | "newer-format"
  /** Written by another game. The stored bytes are untouched. */
  | "other-game"
  /** Another room or process owns the save or the store. */
  | "held"
  /** The save was ours, and now is not. */
  | "ownership-lost"
  | "read-only"
  /** The store cannot be opened at all. */
  | "unusable"
  | "write-failed"
  /** The disk is nearly full, and what is left is for the games that exist. */
  | "no-space"
  /** The save's room has no free seat. */
  | "full"
  | "too-many-rooms"
  /** Nothing is wrong with the request: try again shortly. */
  | "unavailable";

/** Every refusal of the engine. Match on `code`; the message is for people. */
export class SaveError extends Error {
  override readonly name = "SaveError";
  readonly code: SaveErrorCode;

  constructor(code: SaveErrorCode, message: string, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
  }
}

export function isSaveError(error: unknown, code?: SaveErrorCode): error is SaveError {
  return error instanceof SaveError && (code === undefined || error.code === code);
}

export function notFound(id: string): SaveError {
  return new SaveError("not-found", `There is no save ${JSON.stringify(id.slice(0, 80))}.`);
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
