import { ErrorCode, ServerError } from "@colyseus/core";
import { isSaveError } from "../../errors.ts";
import { WORLD_IS_OPEN } from "./worlds.ts";

/** Colyseus takes an error's code for an HTTP status, and passes its message to the client. */
export function asServerError(error: unknown): unknown {
  if (isSaveError(error, "held")) return new ServerError(WORLD_IS_OPEN, error.message);
  if (typeof Object(error).code === "number") return error;
  const message =
    error instanceof Error && !("path" in error) ? error.message : "The store failed.";
  return new ServerError(ErrorCode.MATCHMAKE_UNHANDLED, message, { cause: error });
}
