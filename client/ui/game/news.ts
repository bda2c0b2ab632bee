import type { GameSession } from "../../net/session.ts";
import { isLabyrinthConquered } from "../../words/goal.ts";
import { needsKeyReminder } from "../keys/KeyReminder.tsx";

/** What a player is told of when it changes. */
export function standingOf({ state, sheet }: GameSession) {
  if (!state || !sheet) return undefined;
  const { members, world } = state;
  return {
    members: new Map(
      Array.from(members, ([id, { name, online, owner, heir }]) => [
        id,
        { name, online, owner, heir },
      ]),
    ),
    isLabyrinthConquered: isLabyrinthConquered(world),
    isSheltered: sheet.sheltered,
    needsKey: needsKeyReminder(sheet.score),
  };
}
export type Standing = NonNullable<ReturnType<typeof standingOf>>;

/** What has happened between two ticks, in words for the member `ownId`. */
export function newsBetween(before: Standing, now: Standing, ownId: string): string[] {
  const news: string[] = [];
  for (const [id, { name, online, owner, heir }] of now.members) {
    const was = before.members.get(id);
    if (owner && !was?.owner) {
      news.push(id === ownId ? "You now own this game." : `${name} now owns this game.`);
    }
    if (id === ownId && heir && !was?.heir) {
      news.push("The owner offers you this game. Answer in the Menu, under Party.");
    }
    if (id !== ownId && online !== (was?.online ?? false)) {
      news.push(online ? `${name} joined the game.` : `${name} left the game.`);
    }
  }
  for (const [id, { name }] of before.members) {
    if (!now.members.has(id)) news.push(`${name} is no longer in the party.`);
  }
  if (now.isLabyrinthConquered && !before.isLabyrinthConquered) {
    news.push("The Labyrinth is conquered! The boss of its last floor has fallen.");
  }
  if (now.isSheltered && !before.isSheltered) news.push("You are safe until you close this menu.");
  if (now.needsKey && !before.needsKey) {
    news.push("You have something to lose now. Keep a copy of your key, from the Menu.");
  }
  return news;
}
