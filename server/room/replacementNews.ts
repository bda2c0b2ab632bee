import type { RecordLabel } from "../durable/index.ts";
import type { Party } from "./party.ts";

const DEEDS: Record<string, string> = {
  restart: "restarted the game",
  return: "returned to the last checkpoint",
};

/** Says who loaded or restarted the game, to one of its members. */
export function replacementNews({ members }: Party, { by, undoes = "" }: RecordLabel, to: string) {
  const name = members.find(({ id }) => id === by)?.name ?? "The server's host";
  return `${by === to ? "You" : name} ${DEEDS[undoes] ?? "loaded another point in this game"}.`;
}
