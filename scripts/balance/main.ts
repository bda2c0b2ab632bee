import { Command, Option } from "commander";
import { MEASURES, Survey } from "./measures.ts";

const names = Object.keys(MEASURES) as (keyof typeof MEASURES)[];

const { seed, only, json } = new Command("npm run balance --")
  .description("Bots play on Normal, with no screen, and the game's balance is measured.")
  .option("--seed <text>", "decides the loot, the Labyrinth and the bots' choices", "1")
  .addOption(new Option("--only <measures...>", "takes just these").choices(names))
  .option("--json", "prints one line of JSON, and no details")
  .parse()
  .opts<{ seed: string; only?: typeof names; json?: boolean }>();

const survey = new Survey(seed, (line) => json || console.log(`  ${line}`));
const figures: [string, unknown][] = [];
for (const name of only ?? names) {
  const figure = await MEASURES[name](survey);
  if (!json) console.log(`${name}: ${JSON.stringify(figure)}`);
  figures.push([name, figure]);
}
if (json) console.log(JSON.stringify({ ...Object.fromEntries(figures), seed }));
