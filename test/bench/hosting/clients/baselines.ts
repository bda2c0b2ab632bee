import { once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import { Client } from "@colyseus/sdk";
import { WebSocket } from "ws";
import { MEMBERS } from "../party.ts";
import { launch, WORK_FOLDER } from "../serverProcess.ts";
import { bareColyseus } from "./bareColyseus.ts";

function prepare(folder, documents) {
  mkdirSync(folder, { recursive: true });
  return documents.map((document, id) => {
    writeFileSync(`${folder}/${id}.json`, JSON.stringify(document));
    return { id, size: MEMBERS.length };
  });
}

const NODES_OWN_THREADS = "4";
const starter = (name) => (saves) =>
  launch(() => [`${WORK_FOLDER}/${name}.js`], saves, { threads: NODES_OWN_THREADS });

/** `isSent` says whether a step's input leaves the client. */
const colyseus = (name, isSent) => ({
  name,
  prepare,
  start: starter(name),

  async join(url, game, replayers) {
    let path = "create/game";
    for (const [index, replayer] of replayers.entries()) {
      const response = await fetch(`${url}/matchmake/${path}`, {
        method: "POST",
        headers: { "content-type": "application/json" },
        body: JSON.stringify({ ...game, memberId: MEMBERS[index] }),
      });
      const seat = await response.json();
      path = `joinById/${seat.roomId}`;
      let sentStep = -Infinity;
      const client = await bareColyseus(url, seat, replayer.tally, {
        onMessage(text) {
          if (text.endsWith("start")) replayer.anchor(0, performance.now());
        },
      });
      replayer.link = {
        socket: client.socket,
        queuesRequests: true,
        input(step, buttons, changed) {
          if (!isSent(step, changed, sentStep)) return;
          sentStep = step;
          client.send("input", { step, buttons });
        },
        request: (step, action) => client.request("request", { step, action }),
      };
    }
  },

  /** Its input is stamped for the very next step, so nothing waits in a buffer. */
  async watch(url, game, onPose) {
    const client = new Client(url);
    const presser = await client.create("game", { ...game, size: 2, memberId: MEMBERS[0] });
    presser.onMessage("*", () => {});
    const watcher = await client.joinById(presser.roomId, { memberId: MEMBERS[1] });
    watcher.onMessage("*", () => {});
    watcher.onStateChange(({ stages }) => {
      const hero = stages?.get("level1")?.heroes.get(MEMBERS[0]);
      if (hero) onPose(hero.pose);
    });
    return {
      frame(buttons) {
        presser.send("input", { step: 0, buttons });
        watcher.send("input", { step: 0, buttons: 0 });
      },
      leave: () => Promise.all([presser.leave(), watcher.leave()]),
    };
  },
});

export const stock = colyseus("stock", () => true);

const HEARTBEAT_STEPS = 24;
/** Like ours, it sends a change at once, and otherwise a heartbeat every 400 ms. */
export const careful = colyseus(
  "careful",
  (step, changed, sentStep) => changed || step - sentStep >= HEARTBEAT_STEPS,
);

/** Speaks socket.io's text frames: 0 opens, 2 and 3 are ping and pong, 42 an event, 43 a reply. */
async function joinSocketIo(url, auth, replayer) {
  const socket = new WebSocket(`${url}/socket.io/?EIO=4&transport=websocket`);
  const { tally } = replayer;
  const replies = [];
  socket.on("close", () => tally.drops++);
  socket.on("message", (bytes) => {
    tally.bytes += bytes.length;
    const head = bytes.toString("latin1", 0, 9);
    if (head === '42["snaps') tally.patches++;
    else if (head === '42["start') replayer.anchor(0, performance.now());
    else if (head === "2") socket.send("3");
    else if (head.startsWith("43")) {
      replies[Number.parseInt(head.slice(2), 10)](bytes.includes('"ok":true'));
    }
  });
  replayer.link = {
    socket,
    queuesRequests: true,
    input: (step, buttons) => socket.send(`42["input",{"step":${step},"buttons":${buttons}}]`),
    request: (step, action) =>
      new Promise((resolve) => {
        socket.send(
          `42${replies.push(resolve) - 1}${JSON.stringify(["request", { step, action }])}`,
        );
      }),
  };
  await once(socket, "message");
  socket.send(`40${JSON.stringify(auth)}`);
  await once(socket, "message");
}

export const socketio = {
  name: "socketio",
  prepare,
  start: starter("socketio"),
  join: (url, game, replayers) =>
    Promise.all(
      replayers.map((replayer, index) =>
        joinSocketIo(url, { ...game, memberId: MEMBERS[index] }, replayer),
      ),
    ),
};
