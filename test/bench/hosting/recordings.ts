// The rules are deterministic, so a save and stamped input replay to the same game on any host.
import { Brain } from "../../../client/bot/index.ts";
import { LocalGame } from "../../../scripts/playthrough/localGame.ts";
import { LocalSenses } from "../../../scripts/playthrough/localSenses.ts";
import { ascentSave, newGameDocument } from "../../../server/game/save.ts";
import { LEVELS } from "../../../shared/content/levels/index.ts";
import { Button } from "../../../shared/movement/buttons.ts";
import { STEPS_PER_SECOND, stepsIn, TILE } from "../../../shared/movement/units.ts";
import { STEPS_PER_TICK } from "../../../shared/protocol/messages.ts";
import { MEMBERS, VIEW_LAG_STEPS } from "./party.ts";

export const STORM_DOOR = LEVELS[0].doors.find(({ toLevel }) => toLevel.startsWith("nether"));
/** Time for every client to hear that the game has begun. */
const QUIET_STEPS = 30;
/** The bots change buttons four times a second. Idle swings bring that to a person's six. */
const TAP_EVERY_STEPS = 68;
const TAP_STEPS = 6;
const SAVE_EVERY_SECONDS = 120;
const STARTS_PER_SEED = 5;
const SECONDS_BETWEEN_STARTS = 45;

/** Four bots play on from a save. Returns what each pressed and asked for, the same as the commands of each tick, and the save after. */
export function play(document, seed, seconds) {
  const game = new LocalGame(ascentSave.restore(structuredClone(document)));
  const ticks = [[]];
  const { tick } = game;
  game.tick = (commands, steps) => {
    ticks.at(-1).push(...commands);
    return tick.call(game, commands, steps);
  };
  game.viewLagSteps = VIEW_LAG_STEPS;
  const asked = [];
  const players = MEMBERS.map((id) => {
    game.join(id);
    const track = { changes: [], requests: [] };
    const senses = new LocalSenses(game, id);
    const hands = {
      act: (action) => asked.push({ id, track, action }),
      save: () => asked.push({ id, track }),
    };
    const personality = {
      seed: seed + id,
      style: "thorough",
      saveEverySeconds: SAVE_EVERY_SECONDS,
    };
    return { id, track, senses, brain: new Brain(senses, hands, personality) };
  });

  for (let step = 1; step <= stepsIn(seconds); step++) {
    for (const [index, { id, track, brain }] of players.entries()) {
      const tap = (step + 13 * index) % TAP_EVERY_STEPS < TAP_STEPS ? Button.attack : 0;
      const buttons = step > QUIET_STEPS ? brain.buttons() | tap : 0;
      if (buttons !== (track.changes.at(-1)?.buttons ?? 0)) track.changes.push({ step, buttons });
      game.hold(id, buttons);
    }
    game.step();
    if (step % STEPS_PER_TICK > 0) continue;
    ticks.push([]);
    for (const { id, track, action } of asked.splice(0)) {
      const ok = action ? game.act(id, action).ok : game.save(id).ok;
      track.requests.push({ step, action, ok });
    }
    for (const { senses } of players) senses.observe(game, step);
  }
  return { tracks: players.map(({ track }) => track), ticks, after: game.capture() };
}

/** Saves from the first minutes of several games, so that the rooms are spread over the game. */
function startingSaves(count) {
  const saves = [];
  for (let index = 0; index < count; index++) {
    const seed = `bench ${Math.floor(index / STARTS_PER_SEED)}`;
    const settings = { seed, difficulty: "NORMAL", labyrinthSeed: seed, mapSize: 8 };
    const isNew = index % STARTS_PER_SEED === 0;
    const before = isNew ? newGameDocument(settings) : saves.at(-1);
    saves.push(play(before, seed, isNew ? 1 : SECONDS_BETWEEN_STARTS).after);
  }
  return saves;
}

const ARRANGEMENTS = {
  /** As the bots left it. */
  party() {},
  scattered({ characters }, index) {
    for (const [offset, id] of MEMBERS.entries()) {
      characters[id].level = LEVELS[(index + 3 * offset) % LEVELS.length].id;
      characters[id].position = null;
    }
  },
  /** The first member waits at a door, for the benchmark to send through it. */
  doors({ characters, world }) {
    const position = { posX: STORM_DOOR.x / TILE, posY: STORM_DOOR.y / TILE };
    characters[MEMBERS[0]] = { level: LEVELS[0].id, position };
    world.passages = [];
  },
};

export function record({ count, seconds, arrangement = "party" }) {
  return startingSaves(count).map((document, index) => {
    ARRANGEMENTS[arrangement](document, index);
    const { tracks } = play(document, `take ${index}`, seconds);
    if (arrangement === "doors") tracks[0] = { changes: [], requests: [] };
    return { document, tracks, steps: stepsIn(seconds) };
  });
}

export function changesPerSecond(recordings) {
  const rates = recordings.flatMap(({ tracks, steps }) =>
    tracks.map(({ changes }) => (changes.length * STEPS_PER_SECOND) / steps),
  );
  return rates.reduce((total, rate) => total + rate) / rates.length;
}
