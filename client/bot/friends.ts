import type { Errand } from "./errands.ts";
import { pointOf, type Situation } from "./senses.ts";

/** Standing by a downed friend is all that it takes, and it comes before any other errand. */
export function* rescues({ stage, members, map, body }: Situation): Generator<Errand> {
  for (const [id, hero] of stage.heroes) {
    if (members.get(id)?.activity !== "downed") continue;
    const at = pointOf(hero);
    if (map.canReach(body, at)) yield { id: `revive ${id}`, at, costSteps: -1 };
  }
}
