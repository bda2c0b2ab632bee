import { Agent, request } from "node:http";
import { json } from "node:stream/consumers";
import { setTimeout as delay } from "node:timers/promises";
import { PROTOCOL_VERSION } from "../../../../shared/protocol/messages.ts";

/** Each browser has a connection of its own. `fetch` would cost the bots' core more than the server's. */
const agent = new Agent({ keepAlive: false });

/** One request for a seat. Rejects with the refusal's body, or the connection's error. */
export function askForSeat(url, gameId, secret, { isRejoin, onConnect = () => {} } = {}) {
  return new Promise((resolve, reject) => {
    const options = {
      method: "POST",
      agent,
      headers: { authorization: `Bearer ${secret}` },
    };
    request(`${url}/api/games/${gameId}/seat`, options, (response) =>
      json(response).then(response.statusCode === 200 ? resolve : reject, reject),
    )
      .on("socket", (socket) => socket.once("connect", onConnect))
      .on("error", reject)
      .end(JSON.stringify({ protocol: PROTOCOL_VERSION, isRejoin }));
  });
}

/** Waits in line as the page does. `onWait` hears of each refusal. */
export async function takeSeat(url, gameId, secret, onWait = () => {}) {
  for (;;) {
    try {
      return await askForSeat(url, gameId, secret);
    } catch (refusal) {
      if (refusal.code !== "busy") throw refusal;
      onWait();
      await delay(refusal.retryAfterMs, undefined, { ref: false });
    }
  }
}
