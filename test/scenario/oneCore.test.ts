import { readdirSync, readFileSync } from "node:fs";
import { getPriority } from "node:os";
import { expect, it } from "vitest";
import { ASCENT_FROM_SOURCE, ServerProcess } from "../support/serverProcess.ts";
import { partyOf, play } from "../support/serverRequests.ts";

it.runIf(process.platform === "linux")(
  "puts the main thread first on a single core, and still saves",
  async ({ onTestFinished }) => {
    const core = /Cpus_allowed_list:\s+(\d+)/.exec(readFileSync("/proc/self/status", "utf8"))[1];
    const command = ["taskset", "--cpu-list", core, ...ASCENT_FROM_SOURCE];
    const server = await ServerProcess.start([], { command });
    onTestFinished(() => server.close());
    const ann = server.newPlayer();
    const [{ id }] = await partyOf(ann);
    const session = await play(ann, id);
    expect(await session.save()).toEqual({ ok: true });
    await session.leave();

    const { pid } = server.child;
    const threads = readdirSync(`/proc/${pid}/task`).map(Number);
    const helpers = threads.filter((thread) => thread !== pid).map((thread) => getPriority(thread));
    expect(getPriority(pid)).toBe(getPriority());
    expect(new Set(helpers)).toEqual(new Set([Math.min(getPriority() + 10, 19)]));
  },
);
