import type { CreatureKind } from "./creatureKind.ts";
import * as kinds from "./kinds.ts";

/** By the `kind` that levels and the protocol use. */
export const ENEMIES: ReadonlyMap<string, CreatureKind> = new Map(
  Object.values(kinds).map((kind) => [kind.id, kind]),
);
