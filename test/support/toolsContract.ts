// What the library's tools promise of any store, beside a running server.
import { join } from "node:path";
import { defineRoom } from "@colyseus/core";
import { expect, it } from "vitest";
import { restoreRooms } from "../../server/durable/index.ts";
import { eager, host, next, serverSide } from "../scenario/library/host.ts";
import { table } from "../scenario/library/table.ts";
import { silentLogger } from "./records.ts";
import { askTool, runTool } from "./runTool.ts";
import { tempFolder } from "./tempFolder.ts";
import { until } from "./until.ts";

/** `newPlace` gives `{ where, open }`: the tools' options for a new store, and a way to open it. */
export function toolsContract(newPlace) {
  /** A table with a checkpoint after its first move, and a second move since. */
  async function play() {
    const { where, open } = await newPlace();
    const { server, sdk } = await host({ table: defineRoom(table()) }, async (made) => {
      await restoreRooms(made, { store: await open(), logger: silentLogger });
    });
    const client = eager(await sdk.joinOrCreate("table", { name: "Ann\u001b[2J" }));
    await next(client.onStateChange);
    await client.request("move");
    const { sequence } = await serverSide(client).durable.checkpoint("round", { place: "first" });
    await client.request("move");
    const movesIn = async (...at) => (await askTool("show", ...at)).save.state.moves;
    return { where, server, client, id: client.roomId, checkpoint: String(sequence), movesIn };
  }

  it("lists, shows, verifies and backs up a room that is in play", async () => {
    const { where, client, id, checkpoint, movesIn } = await play();
    const backup = join(tempFolder(), "backup");
    const [saves, history, verdict, shown, movesThen] = await Promise.all([
      askTool("list", ...where),
      askTool("history", id, ...where),
      askTool("verify", ...where),
      runTool("show", id, ...where),
      movesIn(id, checkpoint, ...where),
      askTool("backup", backup, ...where),
    ]);
    expect(saves).toMatchObject([{ id, room: "table", phase: "live", status: "ok" }]);
    expect(history).toMatchObject([{ kind: "round", place: "first" }, { kind: "start" }]);
    expect(verdict).toEqual({ ok: true, saves: 1, problems: [] });
    expect(shown.stdout).toContain(
      `\n    ${client.sessionId}: Player\n      name: "Ann\\u001b[2J"\n`,
    );
    expect(shown.stdout).toMatch(/\n {2}moves: 2\n[\s\S]*\n {2}deck: \[\d+, /);
    expect(shown.stdout).not.toContain(client.reconnectionToken.split(":")[1]);
    expect([movesThen, await movesIn(id, "--saves", backup)]).toEqual([1, 2]);
  });

  it("restores a room under its clients, and undoes that", async () => {
    const { where, client, id, checkpoint } = await play();
    let drops = 0;
    client.onDrop(() => drops++);
    const { undo } = await askTool("restore", id, checkpoint, ...where);
    await until(() => client.state.moves === 1);
    await askTool("restore", id, String(undo), ...where);
    await until(() => client.state.moves === 2);
    expect([await client.request("move"), drops]).toEqual([3, 0]);
  });

  it("shows a match that has ended, and restores it with no server running", async () => {
    const { where, server, client, id, movesIn } = await play();
    const { durable } = serverSide(client);
    await client.leave();
    await until(() => durable.history().then(() => false, Boolean));
    await server.gracefullyShutdown(false);
    expect(await askTool("list", "--deleted", ...where)).toMatchObject([{ id, phase: "ended" }]);
    expect(await movesIn(id, ...where)).toBe(2);
    await askTool("restore", id, "latest", ...where);
    expect(await askTool("list", ...where)).toMatchObject([{ id, phase: "live" }]);
    expect(await movesIn(id, ...where)).toBe(1);
  });
}
