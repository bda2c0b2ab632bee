// Times every route, command, message, action and level, on a new game and on the largest one.
import { mkdirSync, writeFileSync } from "node:fs";
import { parseArgs } from "node:util";
import textTable from "text-table";
import { ascentSave } from "../../../server/game/save.ts";
import { FIRST_LEVEL } from "../../../shared/content/levels/index.ts";
import { LIMITS } from "../../../shared/protocol/limits.ts";
import { lateGame, newGame } from "../saving/lateGame.ts";
import { withParty } from "../saving/openGame.ts";
import { plantGame, withAccess } from "../saving/plantGames.ts";
import { costTo, inWorkspace } from "../saving/workspace.ts";
import { quantile, rounded } from "../statistics.ts";
import { runCommand, runCommands } from "./commands.ts";
import { fillHistory } from "./history.ts";
import { enlarge, gatherIn } from "./largeGame.ts";
import { ADMIN_TOKEN, askGameRoutes, askPlainRoutes, sendMessages } from "./requests.ts";

/** Writes the game into a folder of its own. */
async function plant(workspace, name, { save, hasHistory }) {
  const folder = workspace.path(name);
  const game = await withAccess(folder, async (access) => {
    const planted = await plantGame(access, save);
    if (hasHistory) await fillHistory(access.games.saves.store, planted.id);
    return planted;
  });
  return { folder, ...game };
}

async function timeServer(workspace, size, repeats, note) {
  const page = workspace.path("page");
  mkdirSync(page, { recursive: true });
  writeFileSync(`${page}/index.html`, "<!doctype html><title>Ascent</title>");
  const game = await plant(workspace, `served-${size.name}`, size);
  const flags = ["--debug", "--page", page, "--admin-token", ADMIN_TOKEN];
  const server = await workspace.serve(game.folder, ...flags);
  const time = async (name, work) => {
    const { result, cpuMs } = await costTo(server, work);
    note(name, cpuMs);
    return result;
  };
  const claimLinksOf = async (id) => {
    const args = ["saves", "link", id, "--saves", game.folder, "--json"];
    return JSON.parse((await time("POST /control/link", () => runCommand(workspace, args))).stdout);
  };
  try {
    for (let repeat = 0; repeat < repeats; repeat++) {
      await askPlainRoutes(server.url, time);
      await sendMessages(server.url, game, time);
      await askGameRoutes(server.url, game, time, claimLinksOf);
    }
  } finally {
    await server.stop();
  }
}

async function timeCommands(workspace, size, repeats, note) {
  for (let repeat = 0; repeat < repeats; repeat++) {
    const { folder, id } = await plant(workspace, `${size.name}-${repeat}`, size);
    await runCommands(workspace, folder, id, note);
  }
}

function timeRules(workspace, { document, groundItems }, repeats, note) {
  const trial = workspace.script("test/bench/wide/rulesTrial.ts");
  for (const entry of Object.entries(trial({ document, groundItems, repeats }))) note(...entry);
}

const PARTS = { server: timeServer, commands: timeCommands, rules: timeRules };

const sizeOf = (name, document, groundItems, hasHistory) => {
  const save = gatherIn(FIRST_LEVEL, document, groundItems);
  return { name, document, groundItems, hasHistory, save };
};

/**
 * Median milliseconds: the server's or the command's CPU time, and the rules' time on the clock.
 * `saveGrowth` is the growth of the work, as the save's size shows it.
 */
export function measureWide({ repeats = 5, parts = Object.keys(PARTS) } = {}) {
  const sizes = [
    sizeOf("new", withParty(ascentSave.restore(newGame())).capture(), 0, false),
    sizeOf("large", enlarge(lateGame()), LIMITS.groundItems, true),
  ];
  return inWorkspace(async (workspace) => {
    workspace.buildCommand();
    const rows = [];
    for (const part of parts) {
      const samples = {};
      for (const [index, size] of sizes.entries()) {
        await PARTS[part](workspace, size, repeats, (name, ms) => {
          samples[name] ??= [[], []];
          samples[name][index].push(ms);
        });
      }
      for (const [name, both] of Object.entries(samples)) {
        const [newMs, largeMs] = both.map((timesMs) => rounded(quantile(timesMs, 0.5)));
        rows.push({ name, newMs, largeMs, growth: rounded(largeMs / newMs) });
      }
    }
    const [newBytes, largeBytes] = sizes.map(({ save }) => JSON.stringify(save).length);
    return { newBytes, largeBytes, saveGrowth: rounded(largeBytes / newBytes), rows };
  });
}

if (process.argv[1] === import.meta.filename) {
  const options = {
    repeats: { type: "string", default: "5" },
    part: { type: "string", multiple: true },
  };
  const { repeats, part } = parseArgs({ options }).values;
  const { newBytes, largeBytes, saveGrowth, rows } = await measureWide({
    repeats: Number(repeats),
    parts: part,
  });
  const lines = rows.map((row) => [...Object.values(row), row.growth > saveGrowth ? "MISSED" : ""]);
  const head = ["Milliseconds", "new", "large", "growth", ""];
  console.log(textTable([head, ...lines], { align: ["l", "r", "r", "r"] }));
  console.log(`\nThe save grows ${saveGrowth} times, from ${newBytes} to ${largeBytes} bytes.`);
}
