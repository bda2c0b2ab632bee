import { LIMITS } from "../../shared/protocol/limits.ts";

const comparable = (name: string) => name.normalize("NFKC").toLowerCase().replace(/\s+/g, " ");

/** The name, or else the first of "Name 2", "Name 3"… that is not taken and not too long. */
export function distinctName(name: string, taken: readonly string[]): string {
  const isTaken = (wanted: string) =>
    taken.some((other) => comparable(other) === comparable(wanted));
  let distinct = name;
  for (let number = 2; isTaken(distinct); number++) {
    const ending = ` ${number}`;
    distinct =
      [...name]
        .slice(0, LIMITS.nameCharacters - ending.length)
        .join("")
        .trimEnd() + ending;
  }
  return distinct;
}
