import * as bosses from "./bosses.ts";
import * as commonFoes from "./commonFoes.ts";
import type { CreatureKind } from "./creatureKind.ts";
import * as monsters from "./monsters.ts";

/** By the `kind` that levels and the protocol use. */
export const ENEMIES: ReadonlyMap<string, CreatureKind> = new Map(
  Object.values({ ...commonFoes, ...monsters, ...bosses }).map((kind) => [kind.id, kind]),
);
