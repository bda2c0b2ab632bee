import type { Destination } from "./navigation/index.ts";
import { cheapest, pointOf, type Situation } from "./senses.ts";

/** Standing by a downed friend is all that it takes, and it comes before any other errand. */
export function* rescues({ stage, members, map, body }: Situation) {
  for (const [id, hero] of stage.heroes) {
    if (members.get(id)?.activity !== "downed") continue;
    const at = pointOf(hero);
    if (map.canReach(body, at)) yield { id: `revive ${id}`, at, costSteps: -1 };
  }
}

/**
 * Keeps a party together. A side room that a friend is in comes first, and then whatever is nearest
 * to the one hero here that they all go by.
 */
export function partysChoice(
  { stage, members, level, body, map }: Situation,
  goals: Destination[],
) {
  const isVisited = (id: string) =>
    [...members.values()].some((it) => it.online && it.level === id);
  const joined = goals.filter((goal) => goal.level.grid.arena && isVisited(goal.level.id));
  const [leaderId = ""] = [...stage.heroes.keys()].sort();
  const leader = stage.heroes.get(leaderId);
  const from = (leader && map.places.under(pointOf(leader))) ?? body;
  return cheapest(
    joined.length > 0 ? joined : goals,
    (goal) => goal.headingFrom(level, from).steps,
  );
}
