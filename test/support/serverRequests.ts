import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { request } from "node:http";
import { connect } from "node:net";
import { join } from "node:path";
import { buffer, text } from "node:stream/consumers";
import { WebSocket } from "ws";
import type { Api } from "../../client/net/api.ts";
import { GameSession } from "../../client/net/session.ts";
import { until } from "./until.ts";

/** A connected player whose character has arrived. */
export async function play(api: Api, gameId: string) {
  const session = new GameSession(api, gameId);
  await until(() => session.sheet || session.ending);
  if (session.ending) throw new Error(session.ending.message);
  return session;
}

export const codeOf = (link: string) => link.replace(/.*#\w+=/, "");

/** "ok", or the code that the call was refused with. */
export const outcomeOf = (call: Promise<unknown>) =>
  call.then(
    () => "ok",
    (error) => error.code,
  );

/** A game of the first player's, which the others have joined, as each of them sees it. */
export async function partyOf(owner: Api, ...guests: Api[]) {
  const game = await owner.newGame({ playerName: "Owner" });
  const views = [game];
  for (const guest of guests) {
    views.push(await guest.acceptInvite(codeOf(game.invite.url), `Guest ${views.length}`));
  }
  return views;
}

/** Unlike `fetch`, this sends any header as given and leaves the answer compressed. */
export async function send(url: string, path: string, { body = undefined, ...options } = {}) {
  const outgoing = request(url, { path, agent: false, ...options });
  const [response] = await once(outgoing.end(body), "response");
  const bytes = await buffer(response);
  const isJson = response.headers["content-type"]?.includes("json") && bytes.length > 0;
  const json = isJson ? JSON.parse(String(bytes)) : undefined;
  return { status: response.statusCode, headers: response.headers, bytes, json };
}

/** Writes to the server's port, and gives all that it answers before it hangs up. */
export function sendBytes(url: string, bytes: string) {
  const socket = connect(Number(new URL(url).port), "127.0.0.1");
  socket.write(bytes);
  return text(socket);
}

/** The status of a WebSocket handshake: 101 if it was let in. */
export function upgradeStatus(url: string, path: string, headers = {}) {
  return new Promise<number>((resolve, reject) => {
    const socket = new WebSocket(url.replace("http", "ws") + path, { headers });
    socket.on("open", () => {
      resolve(101);
      socket.terminate();
    });
    socket.on("unexpected-response", (_request, response) => resolve(response.resume().statusCode));
    socket.on("error", reject);
  });
}

/** The text of every file under a folder, by path. */
export function filesIn(folder: string): Record<string, string> {
  const files = readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name));
  return Object.fromEntries(files.map((path) => [path, readFileSync(path, "utf8")]));
}
