// The proxy blocks of deploy/, in the real programs and with real TLS.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import tls from "node:tls";
import { expect, it, onTestFinished, vi } from "vitest";
import { newPlayer } from "../../client/bot/party.ts";
import { findProgram } from "../support/findProgram.ts";
import { freePort } from "../support/freePort.ts";
import { ServerProcess } from "../support/serverProcess.ts";
import { codeOf, play } from "../support/serverRequests.ts";
import { tempFolder } from "../support/tempFolder.ts";
import { until } from "../support/until.ts";
import { filledIn } from "./deployFiles.ts";

/** Each writes its configuration into the folder, and gives the command that runs it. */
const PROXIES = {
  nginx({ folder, port, upstream }) {
    const site = filledIn("nginx.conf", {
      "listen 443": `listen 127.0.0.1:${port}`,
      "ascent.example": "localhost",
      "/etc/ssl/ascent": folder,
      "127.0.0.1:2567": upstream,
    });
    const temporary = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"]
      .map((name) => `${name}_temp_path ${folder}/${name};`)
      .join("\n");
    const main = `daemon off; master_process off; pid ${folder}/pid; events {}
      http { access_log off; ${temporary} ${site} }`;
    writeFileSync(join(folder, "nginx.conf"), main);
    return [findProgram("nginx", "nginx"), "-e", "stderr", "-c", join(folder, "nginx.conf")];
  },
  caddy({ folder, port, upstream }) {
    const site = filledIn("Caddyfile", {
      "ascent.example {": `localhost:${port} {
        bind 127.0.0.1
        tls ${folder}/fullchain.pem ${folder}/privkey.pem`,
      "127.0.0.1:2567": upstream,
    });
    writeFileSync(join(folder, "Caddyfile"), `{\nadmin off\nauto_https off\n}\n${site}`);
    return [findProgram("caddy", "caddy"), "run", "--config", join(folder, "Caddyfile")];
  },
};

/** Makes a certificate for localhost, which this process then trusts in place of all others. */
function trustNewCertificate(folder) {
  const request = "req -x509 -newkey rsa:2048 -nodes -days 1 -subj /CN=localhost";
  const files = "-keyout privkey.pem -out fullchain.pem -addext subjectAltName=DNS:localhost";
  const words = `${request} ${files}`.split(" ");
  execFileSync(findProgram("openssl", "openssl"), words, { cwd: folder, stdio: "pipe" });
  const [ca, { connect }] = [readFileSync(join(folder, "fullchain.pem")), tls];
  const spy = vi.spyOn(tls, "connect").mockImplementation((options) => connect({ ...options, ca }));
  onTestFinished(() => spy.mockRestore());
}

it.each(Object.keys(PROXIES))("through %s, friends join, play and outlast a kill", async (name) => {
  const [folder, port] = [tempFolder(), await freePort()];
  const url = `https://localhost:${port}`;
  trustNewCertificate(folder);
  const server = await ServerProcess.start(["--public-url", url, "--trust-proxy"]);
  onTestFinished(() => server.close());
  const [program, ...words] = PROXIES[name]({ folder, port, upstream: new URL(server.url).host });
  const env = { HOME: folder, XDG_DATA_HOME: folder, XDG_CONFIG_HOME: folder };
  const proxy = spawn(program, words, { env, stdio: "ignore" });
  const ended = once(proxy, "exit");
  onTestFinished(async () => {
    proxy.kill("SIGKILL");
    await ended;
  });
  await until(
    () =>
      fetch(`${url}/ready`).then(
        ({ ok }) => ok,
        () => false,
      ),
    { everyMs: 100 },
  );

  const [ann, bo] = [newPlayer(url), newPlayer(url)];
  const { id, invite } = await ann.continueGame("Ann");
  expect(invite.url).toContain(`${url}/#invite=`);
  await bo.acceptInvite(codeOf(invite.url), "Bo");
  const sessions = [await play(ann, id), await play(bo, id)];
  onTestFinished(() => Promise.all(sessions.map((session) => session.leave())));
  const [, buyer] = sessions;
  expect(await buyer.act({ type: "buyUpgrade", id: "endurance" })).toEqual({ ok: true });
  await until(() => buyer.sheet.effects.length > 0);
  const { gold } = buyer.sheet;
  await until(() => buyer.state.saveMark === "saved");

  await server.restart();
  await until(() => sessions.every(({ rejoins, sheet }) => rejoins > 0 && sheet));
  expect([buyer.sheet.gold, await buyer.save()]).toEqual([gold, { ok: true }]);

  const largeFile = new Blob([JSON.stringify(await ann.exportGame(id)), " ".repeat(4_000_000)]);
  expect((await ann.importGame(largeFile)).id).not.toBe(id);
  const { headers } = await fetch(`${url}/api/server`);
  expect(headers.get("ratelimit-limit"), "players are not taken for the host").toBe("1200");
});
