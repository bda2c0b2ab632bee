import { MAP_SIZES } from "../../../shared/content/ids.ts";
import type { SaveDocument } from "../../durable/sections/index.ts";
import { gameOf, Playback } from "../replay/playback.ts";
import { newGameDocument } from "../save.ts";
import { NEW_RUN } from "./run.ts";

/** Every party's run of one day starts from this, so they meet the same maze, foes and loot. */
export function dailyDocument(seed: string): SaveDocument {
  const settings = { labyrinthSeed: seed, mapSize: MAP_SIZES.usual };
  const { world, characters } = newGameDocument({ seed, difficulty: "NORMAL", ...settings });
  return { world: { ...world, run: NEW_RUN }, characters };
}

export const playbackOf = ({ seed, log }: { seed: string; log: string }): Playback =>
  new Playback(gameOf(dailyDocument(seed)), log);
