import { Protocol } from "@colyseus/core";
import { pack, unpack } from "msgpackr";
import { WebSocket } from "ws";

/** Consumes a seat with no SDK. Resolves at the first of the room's 20 messages a second. */
export function bareColyseus(
  url,
  seat,
  tally,
  { patchCode = Protocol.ROOM_STATE_PATCH, onPatch = () => {}, onMessage, knowsSchema = false },
) {
  const socket = new WebSocket(
    `${url}/${seat.processId}/${seat.roomId}?sessionId=${seat.sessionId}${knowsSchema ? "&skipHandshake=1" : ""}`,
  );
  const replies = [];
  let [requestId, hasResolved] = [0, false];
  const client = {
    socket,
    send: (type, payload) =>
      socket.send(Buffer.concat([Buffer.of(Protocol.ROOM_DATA), pack(type), pack(payload)])),
    request(type, payload) {
      const id = requestId++ % 128;
      socket.send(Buffer.concat([Buffer.of(Protocol.ROOM_REQUEST, id), pack(type), pack(payload)]));
      return new Promise((resolve) => {
        replies[id] = resolve;
      });
    },
  };
  return new Promise((resolve, reject) => {
    socket.on("error", reject).on("close", (code) => {
      tally.drops++;
      reject(new Error(`The server closed a socket with ${code}.`));
    });
    socket.on("message", (bytes) => {
      tally.bytes += bytes.length;
      if (bytes[0] === patchCode) {
        tally.patches++;
        onPatch(bytes);
        if (!hasResolved) resolve(client);
        hasResolved = true;
      } else if (bytes[0] === Protocol.ROOM_DATA) onMessage(bytes.toString("latin1"));
      else if (bytes[0] === Protocol.ROOM_RESPONSE) replies[bytes[1]](unpack(bytes.subarray(3)).ok);
      else if (bytes[0] === Protocol.JOIN_ROOM) socket.send(bytes.subarray(0, 1));
    });
  });
}
