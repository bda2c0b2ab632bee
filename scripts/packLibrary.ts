// Makes the package `ascent-durable` from server/durable. Its options go to `npm pack`.
import { execFileSync } from "node:child_process";
import { copyFileSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { isBuiltin } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { build } from "esbuild";
import game from "../package.json" with { type: "json" };
import library from "../server/durable/manifest.json" with { type: "json" };

const DOCS = ["library.md", "durability.md"];

/** Each package that the built code loads, at the version that the game is tested with. */
async function dependenciesOf(folder: string): Promise<Record<string, string>> {
  const { metafile } = await build({
    entryPoints: [join(folder, "**", "*.js")],
    outdir: folder,
    bundle: true,
    packages: "external",
    platform: "node",
    format: "esm",
    metafile: true,
    write: false,
  });
  const imported = Object.values(metafile.inputs)
    .flatMap(({ imports }) => imports)
    .filter(({ external, path }) => external && !isBuiltin(path))
    .map(({ path }) => path.split("/", path.startsWith("@") ? 2 : 1).join("/"))
    .filter((name) => !(name in library.peerDependencies));
  const versions: Record<string, string> = game.dependencies;
  return Object.fromEntries(
    imported.sort().map((name) => {
      const version = versions[name];
      if (!version) throw new Error(`The library loads ${name}, which package.json does not list.`);
      return [name, version];
    }),
  );
}

const folder = mkdtempSync(join(tmpdir(), "ascent-durable-"));
try {
  const dist = join(folder, "dist");
  // To stderr: scripts read the tarball's name from stdout.
  const compile = ["-p", "tsconfig.library.json", "--outDir", dist];
  execFileSync(process.execPath, ["node_modules/typescript/bin/tsc", ...compile], {
    stdio: ["ignore", 2, 2],
  });
  const { version, license, type, engines } = game;
  const dependencies = await dependenciesOf(dist);
  const manifest = { ...library, version, license, type, engines, dependencies };
  writeFileSync(join(folder, "package.json"), `${JSON.stringify(manifest, null, 2)}\n`);
  copyFileSync("server/durable/README.md", join(folder, "README.md"));
  copyFileSync("LICENSE", join(folder, "LICENSE"));
  mkdirSync(join(folder, "docs"));
  for (const page of DOCS) copyFileSync(join("docs", page), join(folder, "docs", page));

  const npm = process.env.npm_execpath;
  if (!npm) throw new Error("Run this as `npm run pack:library`.");
  execFileSync(process.execPath, [npm, "pack", folder, ...process.argv.slice(2)], {
    stdio: "inherit",
  });
} finally {
  rmSync(folder, { recursive: true, force: true });
}
