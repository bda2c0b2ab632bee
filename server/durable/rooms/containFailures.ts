import {
  type Client,
  CloseCode,
  debugAndPrintError,
  ErrorCode,
  type MessageContext,
  OnMessageException,
  type Room,
} from "@colyseus/core";
import { internalsOf } from "../colyseusInternals.ts";
import { intercept, whenConstructed } from "./intercept.ts";

type Handler = (client: Client, ...rest: unknown[]) => unknown;

/**
 * Keeps what one client can cause with that client. In a stock room each of these is an uncaught
 * exception, which ends the process. Call it from the room's constructor.
 */
export function containFailures(room: Room): void {
  containHandlers(room, "onMessage");
  containHandlers(room, "onMessageBytes");
  containExpiry(room);
  intercept(internalsOf(room), "_onMessage", (receive, client, frame) => {
    try {
      receive(client, frame);
    } catch {
      room.kickClient(client.sessionId, CloseCode.WITH_ERROR, "Malformed message.");
    }
  });
  whenConstructed(room, () => {
    containLeaving(room);
    intercept(room, "onReconnect", async (onReconnect, client) => {
      await onReconnect(client);
      lendWebSocket();
    });
  });
}

/** A request is rejected with the error, and the sender of any other message gets `onError`. */
function containHandlers(room: Room, method: "onMessage" | "onMessageBytes"): void {
  const registry = room as unknown as Record<typeof method, (...args: unknown[]) => unknown>;
  intercept(registry, method, (register, type, ...rest) => {
    const handler = contained(room, String(type), rest.pop() as Handler);
    // Seeing this hook, Colyseus would catch the error first, and answer a request as a success.
    const own = Object.getOwnPropertyDescriptor(room, "onUncaughtException");
    room.onUncaughtException = undefined;
    try {
      return register(type, ...rest, handler);
    } finally {
      if (own) Object.defineProperty(room, "onUncaughtException", own);
      else delete room.onUncaughtException;
    }
  });
}

function contained(room: Room, type: string, handler: Handler): Handler {
  const fail = (thrown: unknown, client: Client, rest: unknown[]) => {
    const error = asError(thrown);
    const [sentType, payload, context] = type === "*" ? rest : [type, ...rest];
    const exception = new OnMessageException(
      error,
      error.message,
      client,
      payload as never,
      `${sentType}` as never,
    );
    room.onUncaughtException?.(exception, "onMessage");
    if ((context as MessageContext | undefined)?.id !== undefined) throw error;
    debugAndPrintError(error);
    client.error(ErrorCode.APPLICATION_ERROR, error.message);
  };
  return (client, ...rest) => {
    try {
      const result = handler(client, ...rest);
      return result instanceof Promise
        ? result.catch((error) => fail(error, client, rest))
        : result;
    } catch (error) {
      return fail(error, client, rest);
    }
  };
}

/** `allowReconnection` rejects when its time is up, or at once if the client never finished joining. */
function containExpiry(room: Room): void {
  intercept(room, "allowReconnection", (allow, client, seconds) => {
    const reconnection = allow(client, seconds);
    let refusal: unknown;
    const then = reconnection.then.bind(reconnection);
    then(undefined, (reason) => {
      refusal = reason;
    });
    // biome-ignore lint/suspicious/noThenProperty: it is a promise already
    reconnection.then = (onBack, onRefused) => {
      const next = then(onBack, onRefused);
      next.catch((error) => error === refusal || debugAndPrintError(asError(error)));
      return next;
    };
    return reconnection;
  });
}

/** Colyseus does not catch what `onLeave` throws after a drop. */
function containLeaving(room: Room): void {
  for (const hook of ["onDrop", "onLeave"] as const) {
    if (!room[hook]) continue;
    intercept(room, hook, async (leave, client, code?) => {
      try {
        await leave(client, code);
      } catch (error) {
        // An awaited `allowReconnection` rejects with `false` when its time is up.
        if (error !== false) debugAndPrintError(asError(error));
      }
    });
  }
}

/**
 * Straight after `onReconnect`, Colyseus reads `WebSocket.OPEN`, a global that Node 20 lacks. The
 * stand-in goes again before any other code could take it for the real class.
 */
function lendWebSocket(): void {
  if ("WebSocket" in globalThis) return;
  Reflect.set(globalThis, "WebSocket", { OPEN: 1 });
  process.nextTick(() => Reflect.deleteProperty(globalThis, "WebSocket"));
}

function asError(thrown: unknown): Error {
  return thrown instanceof Error ? thrown : new Error(String(thrown));
}
