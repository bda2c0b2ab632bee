import { execFile } from "node:child_process";
import { cpSync, existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { promisify } from "node:util";

export const ROOT = join(import.meta.dirname, "..", "..");

/** As in a user's own shell: vitest's NODE_ENV would change what npm installs and Vite builds. */
export const userEnv = () => ({
  ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !isOurs(name))),
  npm_config_audit: "false",
});
const isOurs = (name) =>
  /^(NODE_ENV|VITEST.*|npm_(execpath|config_(user_agent|prefix)))$/.test(name);

export async function run(cwd: string, program: string, ...args: string[]) {
  try {
    return (await promisify(execFile)(program, args, { cwd, env: userEnv() })).stdout;
  } catch (error) {
    error.message += error.stdout ?? "";
    throw error;
  }
}

/** The PATH of someone who has that Node, with the npm that comes with it. */
export async function pathWithNode(version: string) {
  const folder = join(ROOT, "node_modules", ".cache", `node-${version}`);
  if (!existsSync(join(folder, "bin", "npm"))) {
    const create = ["create", "-y", "-q", "-p", folder, "-c", "conda-forge", `nodejs=${version}`];
    await run(ROOT, "micromamba", ...create).catch((cause) => {
      const how = "Install micromamba: https://mamba.readthedocs.io";
      throw new Error(`Node ${version} could not be fetched from conda-forge. ${how}`, { cause });
    });
  }
  return join(folder, "bin") + delimiter + process.env.PATH;
}

/** What a fresh clone would hold if the working tree were committed. */
export async function freshCheckout(folder: string) {
  const listed = await run(
    ROOT,
    "git",
    "ls-files",
    "-z",
    "--cached",
    "--others",
    "--exclude-standard",
  );
  for (const path of listed.split("\0")) {
    if (path && existsSync(join(ROOT, path))) cpSync(join(ROOT, path), join(folder, path));
  }
  const author = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"];
  await run(folder, "git", "init");
  await run(folder, "git", "add", ".");
  await run(folder, "git", ...author, "commit", "--message", "Fresh checkout");
}

export function emptyProject(folder: string) {
  mkdirSync(folder);
  writeFileSync(join(folder, "package.json"), JSON.stringify({ private: true, type: "module" }));
  return folder;
}

/** The `npm install` that a page of the docs gives, up to the end of its line or to `&&`. */
export function documentedInstall(page: string, containing: string) {
  const lines = readFileSync(join(ROOT, page), "utf8").match(/npm install [^`&\n]+/g);
  const line = lines.find((candidate) => candidate.includes(containing));
  if (!line) throw new Error(`${page} has no install line with ${containing}`);
  return line;
}

/** Every installed package, as npm describes it. */
export async function installedIn(folder: string, selector = "*") {
  const found = JSON.parse(await run(folder, "npm", "query", selector));
  return found.filter(({ location }) => location !== "");
}

export async function copiesOfColyseus(folder: string) {
  const copies = await installedIn(folder, '[name="@colyseus/core"], [name="@colyseus/schema"]');
  return copies.map(({ location }) => location).sort();
}
export const ONE_COLYSEUS = ["node_modules/@colyseus/core", "node_modules/@colyseus/schema"];
