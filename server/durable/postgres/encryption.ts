import { existsSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import type { ConnectionOptions } from "node:tls";
import type { ClientConfig } from "pg";

export type Way = Pick<ClientConfig, "connectionString" | "ssl">;

const SETTING = /^ssl(mode|rootcert|cert|key|password)=/;
const anyName = () => undefined;

/**
 * The ways to connect that a URL allows, in the order to try them. `sslmode` and the files mean what
 * they do to psql. Left to itself, pg would not encrypt by default and would verify in every mode.
 */
export function waysToConnect(url: string): Way[] {
  const [base = "", query = ""] = url.split(/\?(.*)/s);
  const given = new URLSearchParams(query);
  const setting = (name: string) => given.get(name) ?? process.env[`PG${name.toUpperCase()}`];
  const file = (name: string, usual: string) => {
    const inHome = join(homedir(), ".postgresql", usual);
    const path = setting(name) ?? (existsSync(inHome) ? inHome : undefined);
    return path && path !== "system" ? readFileSync(path) : undefined;
  };
  // pg's own parameter, which psql does not know.
  if (given.has("ssl") && !given.has("sslmode")) return [{ connectionString: url }];

  const kept = query.split("&").filter((pair) => !SETTING.test(pair));
  const connectionString = `${base}?${kept.join("&")}`;
  const plain = { connectionString, ssl: false };
  const encrypted = (verify: "nothing" | "issuer" | "name"): Way => {
    const ssl: ConnectionOptions = {
      ca: file("sslrootcert", "root.crt"),
      cert: file("sslcert", "postgresql.crt"),
      key: file("sslkey", "postgresql.key"),
      passphrase: given.get("sslpassword") ?? undefined,
    };
    if (verify === "issuer" && !ssl.ca) throw new Error("sslmode=verify-ca needs sslrootcert.");
    ssl.rejectUnauthorized = verify !== "nothing" || ssl.ca !== undefined;
    if (verify !== "name") ssl.checkServerIdentity = anyName;
    return { connectionString, ssl };
  };

  const mode =
    setting("sslmode") || (setting("sslrootcert") === "system" ? "verify-full" : "prefer");
  const isUnixSocket = given.get("host")?.startsWith("/") || /^[^/]*\/\/([^/]*@)?%2f/i.test(base);
  switch (isUnixSocket ? "disable" : mode) {
    case "disable":
      return [plain];
    case "allow":
      return [plain, encrypted("nothing")];
    case "prefer":
      return [encrypted("nothing"), plain];
    case "require":
    case "no-verify":
      return [encrypted("nothing")];
    case "verify-ca":
      return [encrypted("issuer")];
    case "verify-full":
      return [encrypted("name")];
    default:
      throw new Error("sslmode is disable, allow, prefer, require, verify-ca or verify-full.");
  }
}

/** The first way that connects. It is kept, so a connection that was encrypted once always is. */
export async function firstThatWorks(
  ways: readonly Way[],
  attempt: (way: Way) => Promise<void>,
): Promise<Way> {
  const failures: Error[] = [];
  for (const way of ways) {
    try {
      await attempt(way);
      return way;
    } catch (error) {
      failures.push(error as Error);
    }
  }
  throw failures.find(({ message }) => !message.includes("does not support SSL")) ?? failures[0];
}
