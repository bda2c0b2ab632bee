import type { SaveDocument } from "../../durable/sections/index.ts";
import { Game } from "../game.ts";
import { ascentSave } from "../save.ts";
import { readLog } from "./commandLog.ts";

export const gameOf = (document: SaveDocument): Game =>
  new Game(ascentSave.restore(structuredClone(document)));

/** Plays a log of commands again, a tick at a time. */
export class Playback {
  readonly #entries: ReturnType<typeof readLog>;
  #hasBegun = false;

  /** The opening that a log begins with is that of `game`. */
  constructor(
    public game: Game,
    log: string,
  ) {
    this.#entries = readLog(log);
  }

  /** Returns false at the end of the log. */
  next(): boolean {
    const { value: entry } = this.#entries.next();
    // The log was committed with the game, so what a crash left on the disk is the game as it is now.
    if (entry === "open" && this.#hasBegun) this.game = gameOf(this.game.capture());
    if (entry && entry !== "open") this.game.tick(entry.commands, entry.steps);
    this.#hasBegun = true;
    return entry !== undefined;
  }

  finish(): Game {
    while (this.next());
    return this.game;
  }
}
