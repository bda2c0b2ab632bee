import { execFile } from "node:child_process";
import { mkdtempSync, writeFileSync } from "node:fs";
import { promisify } from "node:util";

const REPORT_CPU = `data:text/javascript,process.on("exit", () => console.error(JSON.stringify(process.cpuUsage())))`;

/** Runs the built `ascent`, and gives its output and its CPU time from start to end. */
export async function runCommand(workspace, args) {
  const command = ["--import", REPORT_CPU, workspace.command, ...args];
  const run = promisify(execFile)(process.execPath, command, { maxBuffer: Infinity });
  const { stdout, stderr } = await run;
  const { user, system } = JSON.parse(stderr.trim().split("\n").at(-1));
  return { stdout, cpuMs: (user + system) / 1000 };
}

/** Every `saves` command that works on a folder, once. `copy` needs a database. */
export async function runCommands(workspace, folder, id, note) {
  note("ascent --help", (await runCommand(workspace, ["--help"])).cpuMs);
  const saves = async (name, ...words) => {
    const args = ["saves", name, ...words, "--saves", folder, "--json"];
    const { stdout, cpuMs } = await runCommand(workspace, args);
    note(`ascent saves ${name}`, cpuMs);
    return stdout;
  };
  await saves("list");
  await saves("show", id);
  await saves("verify");
  await saves("backup", mkdtempSync(workspace.path("backup")));
  await saves("link", id);
  await saves("restore", id, JSON.parse(await saves("history", id))[0].id);
  await saves("delete", id);
  await saves("undelete", id);
  const file = workspace.path("export.json");
  writeFileSync(file, await saves("export", id));
  await saves("import", file);
}
