// socket.io: an input message per step, and a JSON snapshot of the level per patch. What seldom
// changes is sent only when it does, and sleeping enemies are left out.
import { createServer } from "node:http";
import { Server } from "socket.io";
import { SheetMirror } from "../../../../server/room/mirror/sheet.ts";
import { fillWorld } from "../../../../server/room/mirror/world.ts";
import { STEP_MS } from "../../../../shared/movement/units.ts";
import { STEPS_PER_TICK } from "../../../../shared/protocol/messages.ts";
import { WorldState } from "../../../../shared/protocol/state/world.ts";
import { BaselineGame } from "./baselineGame.ts";
import "./probe.ts";

const MAX_CATCH_UP_STEPS = 5;

const pictureOf = ({ heroes, awake, shots }) => ({
  heroes: heroes.map(({ id, body: { x, y, facing, mode }, health, attacksMade }) => {
    return { id, x, y, facing, mode, health, attacksMade };
  }),
  enemies: awake.map(({ id, x, y, facing, doing, health }) => ({
    id,
    x,
    y,
    facing,
    doing,
    health,
  })),
  shots: shots.map(({ serial, kind, x, y }) => ({ serial, kind, x, y })),
});

class SocketRoom {
  players = [];
  private readonly worldState = new WorldState();
  private worldRevision = -1;

  async open(id) {
    this.hosted = await BaselineGame.open(id, (to, notice) => {
      for (const { memberId, socket } of this.players) {
        if (to === null || to === memberId) socket.emit("notice", notice);
      }
    });
    return this;
  }

  start() {
    for (const { socket } of this.players) socket.emit("start");
    let dueAtMs = performance.now() + STEP_MS;
    setInterval(() => {
      const nowMs = performance.now();
      dueAtMs = Math.max(dueAtMs, nowMs - MAX_CATCH_UP_STEPS * STEP_MS);
      for (; dueAtMs <= nowMs; dueAtMs += STEP_MS) {
        this.hosted.advance();
        if (this.hosted.step % STEPS_PER_TICK === 0) this.sendSnapshots();
      }
    }, STEP_MS);
  }

  private sendSnapshots() {
    const { step, game } = this.hosted;
    const { world } = game;
    const worldChanged = world.revision !== this.worldRevision;
    this.worldRevision = world.revision;
    if (worldChanged) fillWorld(this.worldState, world);
    const shared = worldChanged ? this.worldState.toJSON() : undefined;
    const pictures = new Map(world.occupied.map((stage) => [stage, pictureOf(stage)]));
    for (const player of this.players) {
      const character = world.online.find(({ id }) => id === player.memberId);
      const { stage, body, revision } = character;
      const snapshot = { step, body, stage: pictures.get(stage), world: shared };
      if (revision !== player.revision) {
        player.sheet.fill(character, world, step);
        snapshot.sheet = player.sheet.state.toJSON();
      }
      if (stage !== player.stage || stage.revision !== player.stageRevision) {
        snapshot.pickups = [...(stage.pickups?.byKey.values() ?? [])].map(({ key, x, y, item }) => {
          return { key, x, y, kind: item?.kind };
        });
      }
      player.revision = revision;
      player.stage = stage;
      player.stageRevision = stage.revision;
      player.socket.emit("snapshot", snapshot);
    }
  }
}

const rooms = new Map();
const http = createServer();
new Server(http, { transports: ["websocket"] }).on("connection", async (socket) => {
  const { id, size, memberId } = socket.handshake.auth;
  if (!rooms.has(id)) rooms.set(id, new SocketRoom().open(id));
  const room = await rooms.get(id);
  room.hosted.join(memberId);
  const inputs = room.hosted.inputs.get(memberId);
  socket.on("input", (input) => inputs.push(input));
  socket.on("request", (request, reply) => room.hosted.request(memberId, request).then(reply));
  if (room.players.push({ memberId, socket, sheet: new SheetMirror() }) === size) room.start();
});
http.listen(Number(process.env.BENCH_PORT), "127.0.0.1", () => console.log("listening"));
