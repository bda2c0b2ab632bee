import { STEPS_PER_SECOND } from "../../../shared/movement/units.ts";
import { Day } from "../../../shared/protocol/daily.ts";
import { parseRequest } from "../../access/refusal.ts";
import { Rankings } from "../../daily/rankings.ts";
import type { Report } from "../../durable/cli/program.ts";
import { table } from "../../durable/cli/text.ts";
import { changeGames } from "./changeGames.ts";
import { readGames } from "./readGames.ts";
import type { SavesOptions } from "./savesOptions.ts";

export function ranking(options: SavesOptions, wanted?: string): Promise<Report> {
  return readGames(options, async ({ saves }) => {
    const rankings = new Rankings(saves);
    const day = parseRequest(Day, wanted ?? rankings.today);
    const json = (await rankings.ranked(day)).sort((one, other) => one.size - other.size);
    const rows = json.map(({ id, size, place, floor, rooms, steps, heroes }) => [
      id,
      ...[size, place, floor, rooms, Math.floor(steps / STEPS_PER_SECOND)].map(String),
      heroes.flatMap(({ name }) => name ?? []).join(", ") || "(not shown)",
    ]);
    const heads = ["RUN", "SIZE", "PLACE", "FLOOR", "ROOMS", "SECONDS", "NAMES"];
    return { json, text: rows.length > 0 ? table(heads, rows) : `No run is ranked on ${day}.` };
  });
}

export async function unrank(options: SavesOptions, day = "", id = ""): Promise<Report> {
  // Looks before it opens the saves for writing, which would create a mistyped folder.
  await ranking(options, day);
  const json = await changeGames(options, "unrank", { day, id });
  return { json, text: `Run ${id} and its replay are gone from the ranking of ${day}.` };
}
