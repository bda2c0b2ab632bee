// Everything here runs in one piece on the event loop, so each figure is how long other rooms wait.
import { json } from "node:stream/consumers";
import { FIRST_LEVEL, LEVELS } from "../../../shared/content/levels/index.ts";
import { Button } from "../../../shared/movement/buttons.ts";
import { stepsIn } from "../../../shared/movement/units.ts";
import { ACTIONS, Action } from "../../../shared/protocol/actions.ts";
import { STEPS_PER_TICK } from "../../../shared/protocol/messages.ts";
import { MEMBERS } from "../hosting/party.ts";
import { rebuildRoom } from "../saving/openGame.ts";
import { quantile } from "../statistics.ts";
import { gatherIn, planOf, roomsOf } from "./largeGame.ts";
import { equip, SCENES } from "./scenes.ts";

const SECONDS_IN_A_LEVEL = 10;
const TURN_EVERY_STEPS = 150;

const { document, groundItems, repeats } = await json(process.stdin);
const saveIn = (level) => JSON.stringify(gatherIn(level, document, groundItems));
const roomWith = (role) => roomsOf(planOf(document)).find((room) => room.role === role).id;
const [save, shopRoom] = [saveIn(FIRST_LEVEL), roomWith("shop")];

/** `prepare` is not timed, and returns what is. As many runs go before, to warm the code. */
function medianMs(prepare) {
  const timesMs = Array.from({ length: 2 * repeats }, () => {
    const work = prepare();
    const startedAtMs = performance.now();
    work();
    return performance.now() - startedAtMs;
  });
  return quantile(timesMs.slice(repeats), 0.5);
}

function prepareAction(type) {
  const { game, mirror } = rebuildRoom(save);
  const hero = game.character(MEMBERS[0]);
  equip(hero);
  const action = { type, ...SCENES[type](hero, game, shopRoom) };
  mirror.update(game, 0);
  return () => {
    const outcome = game.act(hero.id, Action.parse(action));
    if (!outcome.ok) throw new Error(`${type} was refused: ${outcome.reason}`);
    mirror.update(game, 0);
  };
}

function prepareCapture() {
  const { game } = rebuildRoom(save);
  const capture = () => JSON.stringify(game.capture());
  capture();
  const hero = game.character(MEMBERS[0]);
  equip(hero);
  game.act(hero.id, { type: "pickUp", ...SCENES.pickUp(hero) });
  return capture;
}

/** The party runs to and fro, jumping and swinging. Healed at each step, they all play on. */
function tickMsIn(level) {
  const text = saveIn(level);
  const steps = stepsIn(SECONDS_IN_A_LEVEL);
  const wholeMs = medianMs(() => {
    const { game, mirror } = rebuildRoom(text);
    return () => {
      for (let step = 1; step <= steps; step++) {
        for (const [index, id] of MEMBERS.entries()) {
          const beat = step + 20 * index;
          const heading = Math.floor(beat / TURN_EVERY_STEPS) % 3 < 2 ? Button.right : Button.left;
          game.hold(id, heading | (beat % 40 < 20 ? Button.jump : Button.attack));
          game.character(id).health = 100;
        }
        game.step();
        if (step % STEPS_PER_TICK === 0) mirror.update(game, step);
      }
      const idle = game.world.online.find(({ activity }) => activity !== "playing");
      if (idle) throw new Error(`A hero in ${level} is ${idle.activity}, and costs nothing.`);
    };
  });
  return (wholeMs * STEPS_PER_TICK) / steps;
}

const figures = {
  "rebuild the room": medianMs(() => () => rebuildRoom(save)),
  "capture and serialise after a pickup": medianMs(prepareCapture),
};
for (const type of Object.keys(ACTIONS)) {
  figures[`act ${type}, and mirror`] = medianMs(() => prepareAction(type));
}
for (const { id } of LEVELS) figures[`3 steps and mirror in ${id}`] = tickMsIn(id);
for (const role of ["start", "fight", "shop", "boss"]) {
  figures[`3 steps and mirror in a Labyrinth ${role} room`] = tickMsIn(roomWith(role));
}
console.log(JSON.stringify(figures));
