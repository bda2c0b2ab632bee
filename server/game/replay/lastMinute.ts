// What a room needs in order to show how its rules came to throw.
import { stepsIn } from "../../../shared/movement/units.ts";
import type { SaveDocument } from "../../durable/sections/index.ts";
import type { Command } from "../commands.ts";
import type { Game } from "../game.ts";
import type { Character } from "../state.ts";
import { CommandLog } from "./commandLog.ts";
import { gameOf, Playback } from "./playback.ts";

const MINUTE_STEPS = stepsIn(60);
const OWN_BODY = "own body";

type Fields = Record<string, unknown>;

/** A save, and beside it what a save leaves out because a join begins it anew. */
export interface Recording {
  document: SaveDocument;
  world: Fields;
  heroes: { id: string; fields: Fields; body: Fields; controls: Fields }[];
  /** One after the other. */
  logs: string[];
}

const plainFieldsOf = (holder: object): Fields =>
  Object.fromEntries(Object.entries(holder).filter(([, value]) => Object(value) !== value));

function heroOf(character: Character): Recording["heroes"][number] {
  const { id, body, controls } = character;
  const json = JSON.stringify(controls, (_key, value) => (value === body ? OWN_BODY : value));
  return { id, fields: plainFieldsOf(character), body: { ...body }, controls: JSON.parse(json) };
}

/** Keeps the objects that are there, and so their classes. */
function refill(target: Fields, source: Fields, body: object): void {
  for (const [key, value] of Object.entries(source)) {
    const [inner, isObject] = [target[key], Object(value) === value && !Array.isArray(value)];
    if (isObject && inner && inner !== body) refill(inner as Fields, value as Fields, body);
    else target[key] = value === OWN_BODY ? body : structuredClone(value);
  }
}

function beginMinute(game: Game) {
  const { world } = game;
  const start = {
    document: game.capture(),
    world: plainFieldsOf(world),
    heroes: world.online.map(heroOf),
  };
  const log = new CommandLog();
  log.tick(joinsOf(world.online), 0);
  // As text it is a fraction of the size, and nothing for the collector to walk.
  return { game, endStep: world.clockStep + MINUTE_STEPS, start: JSON.stringify(start), log };
}

const joinsOf = (heroes: readonly { id: string }[]) =>
  heroes.map(({ id }): Command => ({ type: "join", memberId: id }));

/** Holds the minute that is running and the whole one before it. */
export class LastMinute {
  #minutes: ReturnType<typeof beginMinute>[] = [];
  /** A loaded game's first tick hands the players' controls over, which no log holds. */
  #isLoading = false;

  /** Call before each tick. */
  note(game: Game, commands: readonly Command[], steps: number): void {
    let minute = this.#minutes.at(-1);
    const isSameGame = minute?.game === game;
    if (!minute || !isSameGame || this.#isLoading || game.world.clockStep >= minute.endStep) {
      const kept = minute && isSameGame && !this.#isLoading ? [minute] : [];
      this.#isLoading = minute !== undefined && !isSameGame;
      minute = beginMinute(game);
      this.#minutes = [...kept, minute];
    }
    minute.log.tick(commands, steps);
  }

  recording(): Recording | undefined {
    const [first] = this.#minutes;
    return first && { ...JSON.parse(first.start), logs: this.#minutes.map(({ log }) => log.text) };
  }
}

/** Throws what the rules throw. `onTick` sees the game before the first tick and after each. */
export function playRecording(recording: Recording, onTick?: (game: Game) => void): Game {
  const game = gameOf(recording.document);
  Object.assign(game.world, recording.world);
  game.tick(joinsOf(recording.heroes), 0);
  for (const { id, fields, body, controls } of recording.heroes) {
    const character = game.world.online.find((each) => each.id === id) as Character;
    Object.assign(character, fields);
    Object.assign(character.body, body);
    refill(character.controls as unknown as Fields, controls, character.body);
  }
  for (const log of recording.logs) {
    const playback = new Playback(game, log);
    do onTick?.(game);
    while (playback.next());
  }
  return game;
}
