import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Command, Option } from "commander";
import { DIFFICULTIES } from "../../shared/content/ids.ts";
import { type Plan, Playthrough } from "./playthrough.ts";
import { ReplayTrial } from "./replayTrial.ts";

const FEWEST_RANDOM_RELOADS = 50;
const MOST_REPLAY_BYTES_PER_MINUTE = 10_000;

const { seed, difficulty, alone } = new Command("npm run playthrough --")
  .description(
    "Two bots play from New Game to the win, and the game is reloaded all along the way.",
  )
  .option("--seed <text>", "decides the loot, the bot's choices and the reloads", "1")
  .addOption(new Option("--difficulty <name>").choices(DIFFICULTIES).default("NORMAL"))
  .option("--alone", "one bot plays, with no friend")
  .option("--json", "the report is JSON with or without this")
  .parse()
  .opts<Omit<Plan, "folder">>();

const folder = await mkdtemp(join(tmpdir(), "ascent-playthrough-"));
try {
  const playthrough = await Playthrough.begin({ seed, difficulty, alone, folder });
  const result = await playthrough.run((place, seconds) => console.error(`${seconds} s: ${place}`));
  const trial = new ReplayTrial({ seed, folder, seconds: 300, staySeconds: 50 });
  const replays = await trial.run();
  const faults = [...playthrough.differences, ...trial.differences];
  if (replays.replayBytesPerMinute > MOST_REPLAY_BYTES_PER_MINUTE)
    faults.push("Replays are too large.");
  if (!result.won) faults.push("The bot did not win.");
  if (result.randomReloads < FEWEST_RANDOM_RELOADS) faults.push("There were too few reloads.");
  if (!alone && result.revivals * result.reloadsWhileDown * result.reloadsInVotes === 0) {
    faults.push("There was no revival, or no reload with a hero down or a vote open.");
  }
  for (const fault of faults) console.error(`error: ${fault}`);
  console.log(JSON.stringify({ ...result, ...replays, seed, difficulty }));
  process.exitCode = faults.length > 0 ? 1 : 0;
} finally {
  await rm(folder, { recursive: true, force: true });
}
