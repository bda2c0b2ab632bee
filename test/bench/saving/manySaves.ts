// What a host and a player wait for with 10,000 late-game saves on disk, against 10.
import { Api } from "../../../client/net/api.ts";
import { createSecret } from "../../../client/net/secret.ts";
import { mapInBulk } from "../../../server/durable/concurrency.ts";
import { DEFAULT_OPTIONS } from "../../../server/http/options.ts";
import { rounded, summary } from "../statistics.ts";
import { lateGame } from "./lateGame.ts";
import { plantGame, sitDown, withAccess } from "./plantGames.ts";
import { costTo, inWorkspace } from "./workspace.ts";

const FEW = 10;
const MANY = 10_000;
const LISTINGS = 20;
const TARGET_RATIO = 1.5;

/** One player has a game in every slot, and each other game has a player of its own. */
const fill = (folder, count, document) =>
  withAccess(folder, async (access) => {
    const secret = createSecret();
    const own = [];
    while (own.length < DEFAULT_OPTIONS.slots) own.push(await plantGame(access, document, secret));
    await mapInBulk(Array.from({ length: count - own.length }), () => plantGame(access, document));
    return { folder, secret, own, startUp: [], slotList: [], opening: [] };
  });

async function visit(workspace, { folder, secret, own, startUp, slotList, opening }) {
  const startedAtMs = performance.now();
  const server = await workspace.serve(folder);
  try {
    const wallMs = performance.now() - startedAtMs;
    startUp.push({ wallMs, cpuMs: (await server.ask("finish")).cpuMs });
    const api = new Api(server.url, secret);
    for (let count = 0; count < LISTINGS; count++) slotList.push(await costTo(server, api.games));
    for (const game of own) {
      const { result: session, ...cost } = await costTo(server, () => sitDown(server.url, game));
      opening.push(cost);
      await session.leave();
    }
  } finally {
    await server.stop();
  }
}

/** `few` and `many` are milliseconds of waiting. `cpuRatio` compares the server's CPU time. */
export function measureManySaves({ repeats = 5 } = {}) {
  const document = lateGame();
  return inWorkspace(async (workspace) => {
    workspace.buildCommand();
    const sides = [
      await fill(workspace.path("few"), FEW, document),
      await fill(workspace.path("many"), MANY, document),
    ];
    for (let repeat = 0; repeat < repeats; repeat++) {
      for (const side of repeat % 2 ? sides.toReversed() : sides) await visit(workspace, side);
    }
    const compare = (name) => {
      const both = (figure) => sides.map((side) => summary(side[name].map((cost) => cost[figure])));
      const ratioOf = ([few, many]) => rounded(many.median / few.median);
      const [few, many] = both("wallMs");
      return { few, many, ratio: ratioOf([few, many]), cpuRatio: ratioOf(both("cpuMs")) };
    };
    return {
      startUp: compare("startUp"),
      slotList: compare("slotList"),
      opening: compare("opening"),
    };
  });
}

if (process.argv[1] === import.meta.filename) {
  const spread = ({ median, min, max }) => `${median} (${min} to ${max})`;
  console.table(
    Object.entries(await measureManySaves()).map(([name, { few, many, ...ratios }]) => ({
      name,
      [`ms with ${FEW}`]: spread(few),
      [`ms with ${MANY}`]: spread(many),
      ...ratios,
    })),
  );
  console.log(`The target is a ratio of at most ${TARGET_RATIO}.`);
}
