import { Protocol } from "@colyseus/core";
import { Api } from "../../../../client/net/api.ts";
import { InputSender } from "../../../../client/net/inputSender.ts";
import { GameSession } from "../../../../client/net/session.ts";
import { ClientMessage, STEPS_PER_TICK } from "../../../../shared/protocol/messages.ts";
import { motionPose } from "../../../../shared/protocol/motion.ts";
import { decodeTick } from "../../../../shared/protocol/tick.ts";
import { VIEW_LAG_STEPS } from "../party.ts";
import { plantParties } from "../plantParties.ts";
import { launch, WORK_FOLDER } from "../serverProcess.ts";
import { bareColyseus } from "./bareColyseus.ts";
import { takeSeat } from "./takeSeat.ts";

const INPUT_HEADER = Buffer.of(Protocol.ROOM_DATA_BYTES, ClientMessage.input);

/** By default nobody is turned away, since the benchmarks look for the load at which ticks are late. */
const start = (saves, options = ["--max-load", "100"], limits = {}) =>
  launch(
    (port) => [
      ...["--import", `${WORK_FOLDER}/oursProbe.js`, `${WORK_FOLDER}/dist/server/cli/ascent.cjs`],
      ...["serve", "--port", `${port}`, "--saves", saves, ...options],
    ],
    saves,
    limits,
  );

async function seat(url, game, { secret }, replayer) {
  let [roomStep, firstStep] = [undefined, undefined];
  const reservation = await takeSeat(url, game.id, secret, () => {
    replayer.hasWaited = true;
  });
  const sender = new InputSender((bytes) =>
    replayer.link?.socket.send(Buffer.concat([INPUT_HEADER, bytes])),
  );
  const client = await bareColyseus(url, reservation, replayer.tally, {
    patchCode: Protocol.ROOM_DATA_BYTES,
    onPatch(bytes) {
      replayer.countTick();
      roomStep = roomStep ? roomStep + STEPS_PER_TICK : decodeTick(bytes.subarray(2)).sync.step;
      if (firstStep === undefined) sender.flush(performance.now(), VIEW_LAG_STEPS);
      else replayer.anchor(roomStep - firstStep, performance.now());
    },
    onMessage(text) {
      if (text.includes("restored")) firstStep = roomStep;
    },
  });
  replayer.link = {
    socket: client.socket,
    input(step, buttons, changed) {
      if (changed) sender.record({ step: firstStep + step, buttons });
      sender.flush(performance.now(), VIEW_LAG_STEPS);
      if (step % 60 === 0) sender.acknowledge(sender.inFlight.at(-1)?.number);
    },
    request(_step, action) {
      if (!action) return client.request(ClientMessage.save, null);
      const shifted = action.type === "stopMarker" ? { step: firstStep + action.step } : {};
      return client.request(ClientMessage.act, { ...action, ...shifted });
    },
  };
}

/** Loading the checkpoint starts the recording on a step that every client knows. */
async function join(url, game, replayers) {
  await Promise.all(game.members.map((member, index) => seat(url, game, member, replayers[index])));
  const owner = new Api(url, game.ownerSecret);
  // Play pushes the first checkpoint out of the history, but the last load holds the same save.
  const reloaded = (await owner.history(game.id)).find(({ kind }) => kind === "restore");
  await owner.restore(game.id, reloaded?.id ?? game.checkpoint);
}

/** Two real clients: one presses, and the other reports the pose that it is sent. */
async function watch(url, game, onPose) {
  const [presser, watcher] = game.members
    .slice(0, 2)
    .map(({ secret }) => new GameSession(new Api(url, secret), game.id));
  watcher.on("tick", () => {
    const hero = watcher.stage?.heroes.get(presser.memberId);
    if (hero) onPose(motionPose(hero.motion));
  });
  return {
    frame(buttons) {
      presser.advance(performance.now(), buttons);
      watcher.advance(performance.now(), 0);
    },
    leave: () => Promise.all([presser.leave(), watcher.leave()]),
  };
}

export const ours = { name: "ours", prepare: plantParties, start, join, watch };
