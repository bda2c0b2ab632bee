import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { Client } from "@colyseus/sdk";
import { expect, it, onTestFinished } from "vitest";
import { freePort } from "../../support/freePort.ts";
import { tempFolder } from "../../support/tempFolder.ts";
import { until } from "../../support/until.ts";
import { comeBack, eager } from "./host.ts";

const SERVER = join(import.meta.dirname, "tableServer.ts");

it("the stock SDK comes back after SIGKILL and SIGTERM, and was shown nothing that is lost", async () => {
  const [folder, port] = [tempFolder(), await freePort()];
  const start = async (...fault) => {
    const args = ["--import", "tsx", SERVER, folder, `${port}`, ...fault];
    const child = spawn(process.execPath, args, { stdio: ["ignore", "pipe", "inherit"] });
    const exited = once(child, "exit");
    const stop = (signal) => child.kill(signal) && exited;
    onTestFinished(() => stop("SIGKILL"));
    await Promise.race([once(child.stdout, "data"), exited]);
    return { stop, exited };
  };
  let server = await start();
  const sdk = new Client(`http://127.0.0.1:${port}`);
  const clients = [eager(await sdk.joinOrCreate("table")), eager(await sdk.joinOrCreate("table"))];
  const seats = () => [...clients[0].state.players.keys()];

  let [shown, isPlaying] = [0, true];
  const wentBack = [];
  const players = clients.map(async (client) => {
    let [patched, answered] = [0, 0];
    client.onStateChange(({ moves }) => {
      if (moves < patched) wentBack.push(moves);
      patched = moves;
    });
    while (isPlaying) {
      await until(() => client.connection.isOpen && !client.reconnection.isReconnecting);
      const least = Math.max(patched, shown);
      answered = await client.request("move").catch(() => undefined);
      if (answered <= least) wentBack.push(answered);
      shown = Math.max(shown, answered ?? 0);
    }
  });

  const outages = [
    async () => server.stop("SIGKILL"),
    async () => expect(await server.stop("SIGTERM")).toEqual([0, null]),
    async () => {
      await server.stop("SIGKILL");
      expect(await (await start("dies-on-reconnect")).exited).toEqual([null, "SIGKILL"]);
    },
  ];
  for (const outage of outages) {
    const before = shown;
    await until(() => shown > before + 100);
    await comeBack(clients, async () => {
      await outage();
      server = await start();
    });
  }
  isPlaying = false;
  await Promise.all(players);
  expect([wentBack, seats()]).toEqual([[], clients.map(({ sessionId }) => sessionId)]);
});
