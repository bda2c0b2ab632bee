import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { openPostgresStore } from "../../server/durable/storage.ts";
import { PostgresService, sql } from "./support/services.ts";
import { logger } from "./support/stores.ts";

const folder = mkdtempSync(join(tmpdir(), "ascent-tls-"));
const servers: Record<string, PostgresService> = {};

function selfSigned(name, subject) {
  const args = `req -x509 -newkey rsa:2048 -nodes -days 2 -keyout ${name}.key -out ${name}.crt`;
  const names = ["-subj", "/CN=database", "-addext", `subjectAltName=${subject}`];
  execFileSync("openssl", [...args.split(" "), ...names], { cwd: folder, stdio: "ignore" });
  const read = (extension) => readFileSync(join(folder, `${name}.${extension}`));
  return { "server.crt": read("crt"), "server.key": read("key") };
}

beforeAll(async () => {
  servers.plain = await PostgresService.start();
  servers.right = await PostgresService.start({ ssl: "on" }, selfSigned("right", "IP:127.0.0.1"));
  const misnamed = selfSigned("misnamed", "DNS:localhost");
  servers.misnamed = await PostgresService.start({ ssl: "on" }, misnamed);
});
afterAll(async () => {
  await Promise.all(Object.values(servers).map((server) => server.close()));
  rmSync(folder, { recursive: true });
});

async function outcomeOf(server, query) {
  const url = await servers[server].newDatabase();
  const withPaths = query.replace(/\w+\.crt/, (name) => join(folder, name));
  try {
    const store = await openPostgresStore(`${url}${withPaths}`, { logger });
    const rows = await sql(
      url,
      `select distinct ssl from pg_stat_ssl join pg_stat_activity using (pid)
       where application_name = 'ascent' and datname = current_database()`,
    ).finally(() => store.close());
    return rows.map(({ ssl }) => (ssl ? "encrypted" : "plain")).join();
  } catch (error) {
    return error.message;
  }
}

test.each([
  ["right", "", /^encrypted$/],
  ["plain", "", /^plain$/],
  ["right", "?sslmode=disable", /^plain$/],
  ["right", "?sslmode=allow", /^plain$/],
  ["right", "?connect_timeout=5&sslmode=require", /^encrypted$/],
  ["plain", "?sslmode=require", /does not support SSL/],
  ["right", "?sslmode=require&sslrootcert=misnamed.crt", /self.signed/],
  ["misnamed", "?sslmode=verify-ca&sslrootcert=misnamed.crt", /^encrypted$/],
  ["right", "?sslmode=verify-ca", /needs sslrootcert/],
  ["right", "?sslmode=verify-full", /self.signed/],
  ["right", "?sslmode=verify-full&sslrootcert=right.crt", /^encrypted$/],
  ["misnamed", "?sslmode=verify-full&sslrootcert=misnamed.crt", /does not match/],
  ["right", "?sslmode=yes", /sslmode is disable, /],
])("the %s server, with '%s': %s", async (server, query, outcome) => {
  expect(await outcomeOf(server, query)).toMatch(outcome);
});
