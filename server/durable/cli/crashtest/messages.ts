export const ROOM_NAME = "crashtest";

/** To clients: the number of the room's state that they have just been sent. */
export const STEP = "crashtest:step";
/** From a client, which is answered with a `Reference` under the same name. */
export const REFERENCE = "crashtest:reference";

/** What a client that joined now would be sent. */
export type Reference = {
  handshake: Uint8Array;
  fullState: Uint8Array;
  /** Fields in which a newcomer rightly differs, such as `patchOnly` ones. */
  unlike: string[];
};

export type HostSettings = { module: string; room?: string; folder: string; port: number };

/** From the server's process to the test's. */
export type HostNews =
  | { kind: "listening"; port: number }
  | { kind: "refused"; reason: string }
  | { kind: "restored"; roomId: string; step: number; lost: string[] }
  | { kind: "left"; sessionId: string };
