// How a command asks a running server for a rollback: through the store, which both can reach.
// Whoever can write the saves can ask, and so there is no port to open and no secret to keep.
import { mkdir, readdir, readFile, rename, rm, unlink, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { z } from "zod";
import type { SaveReader } from "../engine/saveReader.ts";

const Request = z.object({
  id: z.uuid(),
  saveId: z.string(),
  checkpoint: z.union([z.int(), z.literal("latest")]),
  postedAt: z.number(),
});
export type Request = z.infer<typeof Request>;

const Answer = z.union([z.object({ undo: z.int() }), z.object({ error: z.string() })]);
export type Answer = z.infer<typeof Answer>;

/** A command that was killed leaves its request behind, and nobody wants that carried out later. */
const REQUEST_LIFE_MS = 60_000;
export const isRecent = ({ postedAt }: Request) =>
  Math.abs(Date.now() - postedAt) < REQUEST_LIFE_MS;

export interface Mailbox {
  post(request: Request): Promise<void>;
  /** Those that nobody has taken. */
  waiting(): Promise<Request[]>;
  /** True for only one caller: a server that will answer, or the sender, who withdraws it. */
  take(id: string): Promise<boolean>;
  answer(id: string, answer: Answer): Promise<void>;
  answerTo(id: string): Promise<Answer | undefined>;
  remove(id: string): Promise<void>;
}

/** Only the process that holds a folder can change its entries, so there the requests are files. */
export function mailboxOf(saves: SaveReader<unknown>): Mailbox {
  const { folder } = saves.store;
  return folder === undefined ? entryMailbox(saves) : folderMailbox(join(folder, "requests"));
}

function ifMissing(error: NodeJS.ErrnoException): undefined {
  if (error.code !== "ENOENT") throw error;
}

function folderMailbox(folder: string): Mailbox {
  const pathOf = (id: string, stage: string) => join(folder, `${id}.${stage}`);
  const read = async (path: string) => {
    const text = await readFile(path, "utf8").catch(ifMissing);
    return text && JSON.parse(text);
  };
  const write = async (id: string, stage: string, value: unknown) => {
    await mkdir(folder, { recursive: true, mode: 0o700 });
    await writeFile(pathOf(id, "draft"), JSON.stringify(value));
    await rename(pathOf(id, "draft"), pathOf(id, stage));
  };
  return {
    post: (request) => write(request.id, "request", request),
    async waiting() {
      const names = (await readdir(folder).catch(ifMissing)) ?? [];
      const paths = names.filter((name) => name.endsWith(".request"));
      const found = await Promise.all(
        paths.map((name) => read(join(folder, name)).catch(() => {})),
      );
      return found.flatMap((request) => Request.safeParse(request).data ?? []);
    },
    take: async (id) => (await unlink(pathOf(id, "request")).then(() => true, ifMissing)) ?? false,
    answer: (id, answer) => write(id, "answer", answer),
    answerTo: async (id) => Answer.optional().parse(await read(pathOf(id, "answer"))),
    remove: (id) => rm(pathOf(id, "answer"), { force: true }),
  };
}

const ENTRY_KEY = "engine-requests";
const Letter = z.object({ request: Request, isTaken: z.boolean(), answer: Answer.optional() });
type Letter = z.infer<typeof Letter>;

function entryMailbox(saves: SaveReader<unknown>): Mailbox {
  const shelf = saves.entries(z.array(Letter));
  const letters = async () => (await shelf.read(ENTRY_KEY)) ?? [];
  const change = async (changed: (letters: Letter[]) => Letter[]) => {
    await shelf.update(ENTRY_KEY, (current = []) => {
      const next = changed(current);
      return next.length > 0 ? next : undefined;
    });
  };
  const amend = (id: string, amended: (letter: Letter) => Partial<Letter>) =>
    change((all) => all.map((one) => (one.request.id === id ? { ...one, ...amended(one) } : one)));
  return {
    post: (request) =>
      change((all) => [...all.filter((one) => isRecent(one.request)), { request, isTaken: false }]),
    waiting: async () => (await letters()).filter((one) => !one.isTaken).map((one) => one.request),
    async take(id) {
      let wasWaiting = false;
      await amend(id, ({ isTaken }) => {
        wasWaiting = !isTaken;
        return { isTaken: true };
      });
      return wasWaiting;
    },
    answer: (id, answer) => amend(id, () => ({ answer })),
    answerTo: async (id) => (await letters()).find((one) => one.request.id === id)?.answer,
    remove: (id) => change((all) => all.filter((one) => one.request.id !== id)),
  };
}
