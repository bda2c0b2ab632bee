// What a host's machine does to a server, with real signals, users and limits.
import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { chmodSync, existsSync, readdirSync, statSync } from "node:fs";
import { connect } from "node:net";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { anotherUser } from "../support/anotherUser.ts";
import { ASCENT_FROM_SOURCE, runAscent, ServerProcess } from "../support/serverProcess.ts";
import { codeOf, outcomeOf, partyOf, play, send } from "../support/serverRequests.ts";
import { smallDisk } from "../support/smallDisk.ts";
import { until } from "../support/until.ts";

const inShell = (script) => ({ command: ["sh", "-c", script, "sh", ...ASCENT_FROM_SOURCE] });

async function serving({ onTestFinished }, launch) {
  const server = await ServerProcess.start([], launch);
  onTestFinished(() => server.close());
  const ann = server.newPlayer();
  const [{ id }] = await partyOf(ann);
  const session = await play(ann, id);
  onTestFinished(() => session.leave());
  return { server, ann, id, session };
}

async function buy(session) {
  await session.act({ type: "buyUpgrade", id: "endurance" });
  await until(() => session.sheet.effects.length > 0);
  return session.sheet.gold;
}

async function goldAfterRestart({ server, ann, id, session }) {
  await session.leave();
  await server.restart();
  const resumed = await play(ann, id);
  const { gold } = resumed.sheet;
  await resumed.leave();
  return gold;
}

describe.concurrent("ascent serve", () => {
  it("plays on and stops cleanly when it cannot write its log", async (context) => {
    context.skip(!existsSync("/dev/full"), "this system has no /dev/full");
    const { server, session } = await serving(context, inShell('exec "$@" 2>/dev/full'));
    server.child.kill("SIGHUP");
    expect(await session.save()).toEqual({ ok: true });
    expect(await server.kill("SIGTERM")).toBe(0);
  });

  it("plays on after SIGHUP under nohup", async (context) => {
    const { server, session } = await serving(context, inShell('exec nohup "$@"'));
    server.child.kill("SIGHUP");
    await until(() => server.output.includes("SIGHUP"));
    expect([await session.save(), session.rejoins]).toEqual([{ ok: true }, 0]);
  });

  it("saves and stops when its terminal hangs up", async (context) => {
    const hasScript = spawnSync("script", ["-qc", "true", "/dev/null"]).status === 0;
    context.skip(!hasScript, "a terminal needs util-linux's script");
    const inTerminal = inShell('exec script -qec "stty -onlcr; exec $*" /dev/null');
    const game = await serving(context, inTerminal);
    const gold = await buy(game.session);
    const control = join(game.server.saves, "control.json");
    // Closes the terminal, as closing its window does.
    await game.server.kill("SIGKILL");
    await until(() => !existsSync(control));
    await until(async () => (await goldAfterRestart(game).catch(() => undefined)) === gold);
  });

  it("saves, and lets players in, among more silent connections than it has descriptors", async (context) => {
    const { server, session } = await serving(context, inShell('ulimit -n 1024; exec "$@"'));
    const silent = [];
    context.onTestFinished(() => silent.map((socket) => socket.destroy()));
    const port = Number(new URL(server.url).port);
    const open = async (count, localAddress) => {
      const sockets = Array.from({ length: count }, () =>
        connect({ port, host: "127.0.0.1", localAddress })
          .on("error", () => {})
          .resume(),
      );
      silent.push(...sockets);
      await Promise.all(sockets.map((socket) => once(socket, "connect")));
      return () => sockets.filter((socket) => !socket.destroyed).length;
    };

    if (process.platform === "linux") {
      const [neighbour, greedy] = [await open(5, "127.0.0.2"), await open(1100, "127.0.0.3")];
      await until(() => greedy() <= 384);
      expect(neighbour(), "an address pushes out only its own").toBe(5);
    }
    await open(1100, "127.0.0.1");
    expect(await session.save()).toEqual({ ok: true });
    const bo = server.newPlayer();
    const newcomer = await play(bo, (await bo.continueGame("Bo")).id);
    expect(await newcomer.save()).toEqual({ ok: true });
    await newcomer.leave();
    expect([(await send(server.url, "/health")).status, session.rejoins]).toEqual([200, 0]);
    expect(server.output).not.toContain("EMFILE");
  });

  it("lists and backs up the other games when one's list of members is unreadable", async (context) => {
    const user = anotherUser(context);
    const { server, ann, id } = await serving(context, user);
    const [unreadable] = await partyOf(ann);
    chmodSync(join(server.saves, "games", unreadable.id, "attachment.json"), 0);
    expect((await ann.games()).slots.slice(0, 2)).toMatchObject([
      { id, status: "ok" },
      { id: unreadable.id, status: "damaged" },
    ]);

    const asUser = async (...words) =>
      JSON.parse(
        (await runAscent(["saves", ...words, "--saves", server.saves, "--json"], user)).stdout,
      );
    const [listed, copied] = await Promise.all([
      asUser("list"),
      asUser("backup", join(server.folder, "backup")),
    ]);
    expect(listed.map(({ status }) => status).sort()).toEqual(["damaged", "ok"]);
    expect(copied).toMatchObject({ saves: 2, skipped: [{ id: unreadable.id }] });
  });

  it("refuses new games and imports on a nearly full disk, while games in play save", async (context) => {
    const disk = smallDisk(context, 64);
    const { server, ann, id, session } = await serving(context, {
      saves: join(disk.path, "saves"),
    });
    const file = new Blob([JSON.stringify(await ann.exportGame(id))]);
    disk.fill(1024 * 1024);
    const bo = server.newPlayer();
    await until(
      async () => (await outcomeOf(server.newPlayer().continueGame("Cy"))) === "no_space",
      { everyMs: 250 },
    );
    await expect(bo.newGame({ playerName: "Bo" })).rejects.toThrow("disk is nearly full");
    expect(await outcomeOf(bo.importGame(file))).toBe("no_space");
    expect(await session.save()).toEqual({ ok: true });
    disk.free();
    await until(async () => (await outcomeOf(bo.importGame(file))) === "ok", { everyMs: 250 });
  });

  it("leaves another user's saves theirs when root changes or serves them", async (context) => {
    const user = anotherUser(context);
    const { server, ann, id, session } = await serving(context, user);
    await session.leave();
    await server.kill("SIGTERM");
    const asRoot = (...words) => runAscent(["saves", ...words, "--saves", server.saves, "--json"]);
    expect((await asRoot("restore", id, "latest")).code).toBe(0);
    const [{ link }] = JSON.parse((await asRoot("link", id)).stdout);
    const rootServer = await ServerProcess.start([], { saves: server.saves });
    context.onTestFinished(() => rootServer.close());
    await partyOf(rootServer.newPlayer());
    await rootServer.kill("SIGTERM");

    const paths = readdirSync(server.saves, { recursive: true }).map(String);
    expect(paths.filter((path) => statSync(join(server.saves, path)).uid !== user.uid)).toEqual([]);
    await server.restart();
    expect((await ann.claim(codeOf(link), "Ann")).status).toBe("ok");
  });
});
