import { execFile } from "node:child_process";
import { cpSync, existsSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";

export const ROOT = join(import.meta.dirname, "..", "..");

/** As in a user's own shell: vitest's NODE_ENV would change what npm installs and Vite builds. */
export const USER_ENV = { NODE_ENV: undefined };

export async function run(cwd: string, program: string, ...args: string[]) {
  const env = { ...process.env, ...USER_ENV };
  return (await promisify(execFile)(program, args, { cwd, env })).stdout;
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

/** `npm install`, with no flags, in an empty project. */
export async function install(folder: string, ...packages: string[]) {
  mkdirSync(folder);
  writeFileSync(join(folder, "package.json"), JSON.stringify({ private: true, type: "module" }));
  await run(folder, "npm", "install", ...packages);
}
