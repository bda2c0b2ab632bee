import type { Command } from "commander";
import { notEmpty, wholeNumber } from "../../durable/cli/program.ts";
import { DEFAULT_OPTIONS } from "../../http/options.ts";
import { option, publicUrlOption, storeOptions, switchOption } from "../options.ts";
import type { ServeOptions } from "./run.ts";

const LOG_LEVELS = ["debug", "info", "warn", "error", "silent"];

const proxyCount = (text: string) =>
  wholeNumber(0, 8)(text.replace(/^true$/i, "1").replace(/^(false|)$/i, "0"));

const limitOption = (flags: string, description: string, usual: number) =>
  option(flags, description).default(usual).argParser(wholeNumber(1, 1_000_000));

const serveOptions = () => [
  option("--port <number>", "the port of the page, the API and the socket; 0 takes a free one")
    .default(DEFAULT_OPTIONS.port)
    .argParser(wholeNumber(0, 65_535)),
  option("--host <address>", "the address to listen on; 0.0.0.0 lets other computers in")
    .default(DEFAULT_OPTIONS.host)
    .argParser(notEmpty),
  ...storeOptions(),
  publicUrlOption("the address that players type, behind a proxy or a tunnel"),
  option("--redis <url>", "join the other nodes that use this Redis and this --database"),
  option("--node-address <host:port>", "where the other nodes reach this one, behind a NAT"),
  option("--public-address <host:port>", "have players' sockets come straight to this node"),
  option("--trust-proxy [count]", "believe the X-Forwarded headers of this many proxies")
    .preset("1")
    .default(DEFAULT_OPTIONS.trustProxy)
    .argParser(proxyCount),
  option("--slots <number>", "how many games a player may own")
    .default(DEFAULT_OPTIONS.slots)
    .argParser(wholeNumber(1, 100)),
  option("--admin-token <token>", "turns on /metrics and /monitor/, and guards them"),
  limitOption("--requests-per-minute <n>", "from one address", DEFAULT_OPTIONS.requestsPerMinute),
  limitOption("--new-games-per-hour <n>", "from one address", DEFAULT_OPTIONS.newGamesPerHour),
  limitOption("--max-rooms <n>", "games in play at once", DEFAULT_OPTIONS.maxRooms),
  option("--max-load <percent>", "newcomers wait while the server is busier than this")
    .default(DEFAULT_OPTIONS.maxLoad)
    .argParser(wholeNumber(1, 100)),
  option("--log-level <level>", "how much to log to stderr").choices(LOG_LEVELS).default("info"),
  option("--page <dir>", "serve another build of the client").argParser(notEmpty),
  switchOption("--debug", "let every player teleport between levels"),
];

export function addServeCommand(program: Command): void {
  const command = program.command("serve").description("serve the game and keep its saves");
  for (const declared of serveOptions()) command.addOption(declared);
  command
    .addHelpText(
      "after",
      `
Examples:
  ascent serve --host 0.0.0.0
  ascent serve --saves /var/lib/ascent --public-url https://ascent.example --trust-proxy
  ascent serve --database postgres://db/ascent --redis redis://cache --host 0.0.0.0
  ASCENT_PORT=8080 ascent serve`,
    )
    .action(async (options: ServeOptions) => (await import("./run.ts")).serve(options));
}
