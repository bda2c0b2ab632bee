import { EventEmitter } from "node:events";
import { type Client, ClientState, generateId } from "@colyseus/core";

/** What a room keeps on a client, and the engine saves. */
export type Belongings = Pick<Client, "auth" | "userData">;

const SOCKET_CLOSED = 3;
const nothing = () => {};

/** A client whose connection went with the last process. What is sent to it goes nowhere. */
export function standIn(sessionId: string, own: Partial<Client>): Client {
  const client = {
    sessionId,
    id: sessionId,
    state: ClientState.LEAVING,
    readyState: SOCKET_CLOSED,
    ref: new EventEmitter(),
    raw: nothing,
    enqueueRaw: nothing,
    send: nothing,
    sendBytes: nothing,
    error: nothing,
    leave: nothing,
    close: nothing,
    ...own,
    reconnectionToken: own.reconnectionToken ?? generateId(),
  };
  return client as unknown as Client;
}
