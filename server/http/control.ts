// How `ascent saves` changes a game while a server holds the folder. The server leaves its address
// and a token there, so whoever can read the saves can also ask it.
import { readFile, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { z } from "zod";

const ControlFile = z.object({ url: z.url(), token: z.string() });
type ControlFile = z.infer<typeof ControlFile>;

const ANSWER_TIMEOUT_MS = 20_000;

const pathIn = (folder: string) => join(folder, "control.json");

export const announceServer = (folder: string, control: ControlFile): Promise<void> =>
  writeFile(pathIn(folder), JSON.stringify(control), { mode: 0o600 });

export const withdrawServer = (folder: string): Promise<void> =>
  rm(pathIn(folder), { force: true });

/** The live server's answer. Rejects if there is no such server, or it does not answer. */
export async function askServer(folder: string, name: string, input: object) {
  const { url, token } = ControlFile.parse(JSON.parse(await readFile(pathIn(folder), "utf8")));
  const response = await fetch(`${url}/control/${name}`, {
    method: "POST",
    headers: { authorization: `Bearer ${token}`, "content-type": "application/json" },
    body: JSON.stringify(input),
    signal: AbortSignal.timeout(ANSWER_TIMEOUT_MS),
  });
  return { ok: response.ok, body: (await response.json()) as unknown };
}
