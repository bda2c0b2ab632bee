// Each host gives the command that serves boards, and seats two players who act over bare sockets.
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { Protocol } from "@colyseus/core";
import { WebSocket } from "ws";
import { bareColyseus } from "../hosting/clients/bareColyseus.ts";
import { Tally } from "../hosting/replay.ts";

const WORKERD_VERSION = "1.20261229.1";

async function seatInColyseus(url) {
  const matchmake = (path) =>
    fetch(`${url}/matchmake/${path}`, {
      method: "POST",
      headers: { "content-type": "application/json" },
      body: "{}",
    }).then((response) => response.json());
  const first = await matchmake("create/board");
  const seats = [first, await matchmake(`joinById/${first.roomId}`)];
  const listeners = { patchCode: Protocol.ROOM_STATE, onMessage() {} };
  const clients = await Promise.all(
    seats.map((seat) => bareColyseus(url, seat, new Tally(), listeners)),
  );
  return clients.map(({ socket, request }) => ({
    socket,
    act: (action) => request("set", action),
  }));
}

const colyseus = (isDurable) => ({
  command: (workspace, port, folder) => [
    process.execPath,
    workspace.bundle("test/bench/actions/colyseusServer.ts"),
    `${port}`,
    ...(isDurable ? [folder] : []),
  ],
  seat: seatInColyseus,
});

/** Cloudflare's own build. It is over 100 MB, so only this benchmark fetches it. */
function workerdProgram() {
  const prefix = resolve(`node_modules/.cache/workerd-${WORKERD_VERSION}`);
  const program = join(prefix, "node_modules/workerd/bin/workerd");
  if (!existsSync(program)) {
    execFileSync("npm", ["install", "--prefix", prefix, `workerd@${WORKERD_VERSION}`]);
  }
  return execFileSync(process.execPath, ["-p", "require('workerd').default"], {
    cwd: prefix,
    encoding: "utf8",
  }).trim();
}

const workerd = {
  command(workspace, port, folder) {
    const script = basename(workspace.bundle("test/bench/actions/worker.ts"));
    const config = workspace.path("workerd.capnp");
    mkdirSync(folder, { recursive: true });
    writeFileSync(
      config,
      `using Workerd = import "/workerd/workerd.capnp";
      const config :Workerd.Config = (
        sockets = [(name = "http", address = "127.0.0.1:${port}", http = (), service = "main")],
        services = [
          (name = "disk", disk = (path = ${JSON.stringify(folder)}, writable = true)),
          (name = "main", worker = (
            modules = [(name = "worker", esModule = embed "${script}")],
            compatibilityDate = "2026-12-01",
            durableObjectNamespaces = [(className = "Board", uniqueKey = "boards", enableSql = true, preventEviction = true)],
            durableObjectStorage = (localDisk = "disk"),
            bindings = [(name = "BOARDS", durableObjectNamespace = "Board")],
          )),
        ],
      );`,
    );
    return [workerdProgram(), "serve", config];
  },

  seat: (url, room) =>
    Promise.all(
      [0, 1].map(async () => {
        const socket = new WebSocket(`${url}/${room}`);
        const waiting = new Map();
        socket.on("message", (bytes) => {
          waiting.get(String(bytes))?.(true);
          waiting.delete(String(bytes));
        });
        await once(socket, "open");
        const act = (action) =>
          new Promise((answered) => {
            waiting.set(JSON.stringify(action), answered);
            socket.send(JSON.stringify(action));
          });
        return { socket, act };
      }),
    ),
};

export const HOSTS = { ours: colyseus(true), workerd, unsaved: colyseus(false) };
