import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import type { Application } from "express";

/** Serves an example's page, with the `client.ts` that lies beside its server. */
export const servePage = (serverUrl: string) => (app: Application) => {
  const pathOf = (name: string) => fileURLToPath(new URL(name, serverUrl));
  app.get("/", (_, response) => response.sendFile(pathOf("../index.html"), { dotfiles: "allow" }));
  app.get("/client.js", async (_, response) => {
    const entryPoints = [pathOf("client.ts")];
    const { outputFiles } = await build({ entryPoints, bundle: true, format: "esm", write: false });
    response.type("js").send(outputFiles[0]?.text);
  });
};
