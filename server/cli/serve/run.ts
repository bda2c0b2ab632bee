import { resolve } from "node:path";
import { isatty } from "node:tty";
import type { Logger } from "pino";
import { becomeFolderOwner } from "../../durable/cli/folderOwner.ts";
import { type Addresses, isOnlyThisComputer } from "../../http/addresses.ts";
import type { ServerOptions } from "../../http/options.ts";
import { type RunningServer, startServer } from "../../node/startServer.ts";
import { openLog } from "./log.ts";
import { tuneRuntime } from "./tuneRuntime.ts";

export type ServeOptions = ServerOptions & { logLevel: string };

const SHORTEST_ADMIN_TOKEN = 16;
/** Under the 5 s that the documentation promises. */
const SHUTDOWN_DEADLINE_MS = 4700;
const PARENT_CHECK_MS = 200;

export async function serve({ logLevel, ...options }: ServeOptions): Promise<void> {
  // Checked here, because commander's own complaint would print the token.
  if (options.adminToken && options.adminToken.length < SHORTEST_ADMIN_TOKEN) {
    throw new Error(`--admin-token needs at least ${SHORTEST_ADMIN_TOKEN} characters.`);
  }
  becomeFolderOwner(options);
  const log = openLog(logLevel);
  const server = await startServer({ ...options, log });
  stopWhenAsked(server, log);
  console.log(greeting(server.addresses, options));
  tuneRuntime();
}

function greeting(addresses: Addresses, { saves, database, debug }: ServerOptions): string {
  const forFriends = (addresses.public ? [addresses.public] : addresses.network).filter(
    (url) => !isOnlyThisComputer(url),
  );
  return [
    `Ascent is running at ${addresses.own}`,
    forFriends.length > 0
      ? `Friends can join at ${forFriends.join(" or ")}`
      : "Only this computer can open it. Add --host 0.0.0.0 to let friends on your network in.",
    `Saves are in ${database === undefined ? resolve(saves) : "PostgreSQL"}`,
    ...(debug ? ["Debug is on: every player can teleport."] : []),
  ].join("\n");
}

function stopWhenAsked(server: RunningServer, log: Logger): void {
  let isStopping = false;
  const fail = (reason: string): never => {
    console.error(`error: ${reason}`);
    process.exit(1);
  };
  const stop = (exitCode: number) => {
    // Ctrl-C under npm arrives twice, and the second must not cut the saving short.
    if (isStopping) return;
    isStopping = true;
    const deadlineMs = server.handOverMs + SHUTDOWN_DEADLINE_MS;
    setTimeout(fail, deadlineMs, "The last saves were not written in time.");
    server.stop().then(
      () => process.exit(exitCode),
      (error: Error) => fail(error.message),
    );
  };

  // Node undoes what nohup sets. Its other mark remains: the output no longer goes to a terminal.
  const hasTerminal = isatty(1) || isatty(2);
  for (const signal of ["SIGTERM", "SIGINT", "SIGHUP"]) {
    process.on(signal, () => {
      if (signal === "SIGHUP" && !hasTerminal) return log.info({ signal }, "carrying on");
      log.info({ signal }, "saving every game and stopping");
      stop(0);
    });
  }
  whenAbandonedByNpm(() => {
    log.info("npm has ended; saving every game and stopping");
    stop(0);
  });
  // A stray promise, such as one for a client that left while joining, concerns that client alone.
  process.on("unhandledRejection", (error) => log.error({ err: error }, "unhandled rejection"));
  process.on("uncaughtException", (error) => {
    log.fatal({ err: error }, "uncaught exception; saving every game and stopping");
    stop(1);
  });
}

/**
 * npm passes a signal only to the shell that it runs us in, and Debian's shell then dies alone.
 * The server would live on unseen, holding the port and the saves.
 */
function whenAbandonedByNpm(listener: () => void): void {
  if (!["start", "npx"].includes(process.env.npm_lifecycle_event ?? "")) return;
  const parent = process.ppid;
  const watch = setInterval(() => {
    if (process.ppid === parent) return;
    clearInterval(watch);
    listener();
  }, PARENT_CHECK_MS).unref();
}
