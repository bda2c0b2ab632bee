import { isSaveError, messageOf, SaveError, type SaveErrorCode } from "../errors.ts";
import type { OpenSave } from "../saves/openSave.ts";
import type { ReplaceRequest, Saves } from "../saves/saves.ts";
import type { Annotation } from "../store/records.ts";

/** What `SaveRooms` gives a new room. No client can forge it, for clients can send only JSON. */
export class Opening<World, Character, Summary> {
  constructor(
    readonly saves: Saves<World, Character, Summary>,
    readonly save: OpenSave<World, Character, Summary>,
    readonly roomId: string,
  ) {}
}

/** What `SaveRooms` asks of a room, which may be in another process. */
export type RoomCall =
  | { type: "ping" }
  | { type: "seat"; auth: unknown }
  | { type: "method"; method: string; args: unknown[] }
  | { type: "replace"; request: ReplaceRequest }
  | { type: "label"; sequence: number; annotation: Annotation }
  | { type: "delete" };

/** Colyseus drops an error's code between processes, so errors travel as values. */
export type RoomReply =
  | { type: "value"; value: unknown }
  | { type: "error"; code?: SaveErrorCode; message: string }
  | { type: "closing" };

export function errorReply(error: unknown): RoomReply {
  const code = isSaveError(error) ? error.code : undefined;
  return { type: "error", code, message: messageOf(error) };
}

export function errorOf({ code, message }: RoomReply & { type: "error" }): Error {
  return code ? new SaveError(code, message) : new Error(message);
}
