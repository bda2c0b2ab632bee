// The room of both Colyseus baselines.
import { defineRoom, defineServer, Room } from "@colyseus/core";
import { Encoder, StateView, schema, t } from "@colyseus/schema";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { Mirror } from "../../../../server/room/mirror/index.ts";
import { BODY_FIELDS } from "../../../../shared/movement/body.ts";
import { STEPS_PER_SECOND } from "../../../../shared/movement/units.ts";
import { MemberState } from "../../../../shared/protocol/state/game.ts";
import { SheetState } from "../../../../shared/protocol/state/sheet.ts";
import { WorldState } from "../../../../shared/protocol/state/world.ts";
import { BaselineGame } from "./baselineGame.ts";
import "./probe.ts";
import { numbers, StageState } from "./stockStage.ts";

Encoder.BUFFER_SIZE = 32 * 1024;

/** What a client needs to reconcile its prediction. Only its owner is sent it. */
const BodyState = schema(numbers(...BODY_FIELDS), "Body");
const State = schema(
  {
    ...numbers("step"),
    members: t.map(MemberState),
    world: t.ref(WorldState),
    stages: t.map(StageState).view(),
    sheets: t.map(SheetState).view(),
    bodies: t.map(BodyState).view(),
  },
  "State",
);

export class StockRoom extends Room {
  state = new State();
  mirror = new Mirror(this.state);
  messages = {
    input: (client, input) => client.userData.inputs.push(input),
    request: (client, request) => this.hosted.request(client.userData.memberId, request),
  };

  async onCreate({ id, size }) {
    this.size = size;
    this.hosted = await BaselineGame.open(id, (to, notice) => {
      for (const client of this.clients) {
        if (to === null || to === client.userData.memberId) client.send("notice", notice);
      }
    });
  }

  onJoin(client, { memberId }) {
    const [member, body] = [new MemberState(), new BodyState()];
    this.hosted.join(memberId);
    this.state.members.set(memberId, member);
    this.state.bodies.set(memberId, body);
    this.mirror.update(this.hosted.game, 0);
    client.userData = { memberId, member, body, inputs: this.hosted.inputs.get(memberId) };
    client.view = new StateView();
    client.view.add(body);
    client.view.add(this.state.sheets.get(memberId));
    if (this.clients.length < this.size) return;
    this.broadcast("start");
    this.start();
  }

  start() {
    this.setFixedTimestep(() => this.hosted.advance(), STEPS_PER_SECOND);
  }

  sendsBodiesAt(_step) {
    return true;
  }

  onBeforePatch() {
    if (!this.hosted) return;
    const { game, step } = this.hosted;
    this.state.step = step;
    this.mirror.update(game, step);
    for (const { userData: player, view } of this.clients) {
      const body = this.sendsBodiesAt(step) && game.character(player.memberId)?.body;
      if (body) for (const field of BODY_FIELDS) player.body[field] = body[field];
      const stage = this.state.stages.get(player.member.level);
      if (stage === player.stage) continue;
      if (player.stage) view.remove(player.stage);
      if (stage) view.add(stage);
      player.stage = stage;
    }
  }
}

export async function serve(RoomClass) {
  const server = defineServer({
    greet: false,
    transport: new WebSocketTransport(),
    rooms: { game: defineRoom(RoomClass) },
  });
  await server.listen(Number(process.env.BENCH_PORT), "127.0.0.1");
  console.log("listening");
}
