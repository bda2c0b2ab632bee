import * as commonFoes from "./commonFoes.ts";
import type { CreatureKind } from "./creatureKind.ts";
import * as monsters from "./monsters.ts";

/** By the `kind` that levels and the protocol use. */
export const ENEMIES: ReadonlyMap<string, CreatureKind> = new Map(
  Object.values({ ...commonFoes, ...monsters }).map((kind) => [kind.id, kind]),
);
