// A game's history as its members see it.

import { z } from "zod";
import { MAP_SIZES } from "../../shared/content/ids.ts";
import { FIRST_LEVEL } from "../../shared/content/levels/index.ts";
import { type CheckpointListing, type Scene, UNDOABLE } from "../../shared/protocol/http.ts";
import type { RecordHeader, SaveDocument } from "../durable/index.ts";
import type { Summary } from "../game/save.ts";
import { savedTilesAsSubpixels } from "../game/savedValues.ts";
import type { Visit } from "./catalog.ts";
import { checkpointOf } from "./listings.ts";
import { publicMembersOf, type Roster } from "./roster.ts";

const sum = (numbers: number[]) => numbers.reduce((total, each) => total + each, 0);

export function timelineEntryOf(
  header: RecordHeader<Summary>,
  { roster, member }: Visit,
): CheckpointListing {
  const { undoes, from, by, name, pinned, summary } = header;
  const heroes = Object.values(summary?.characters ?? {});
  const purses = heroes.flatMap(({ gold }) => gold ?? []);
  return {
    ...checkpointOf(header, roster),
    undoes: UNDOABLE.find((deed) => deed === undoes) ?? null,
    from: from === undefined ? null : String(from),
    name: name ?? null,
    pinned: pinned ?? false,
    own: by === member.id,
    playSeconds: summary?.playSeconds ?? 0,
    score: sum(heroes.map(({ score }) => score)),
    gold: purses.length > 0 ? sum(purses) : null,
    fallen: summary?.characters[member.id]?.fallen ?? false,
  };
}

const SavedHero = z.object({
  level: z.string(),
  health: z.number().optional(),
  position: z.object({ posX: savedTilesAsSubpixels, posY: savedTilesAsSubpixels }),
});
const SavedPlan = z
  .object({ seed: z.string(), mapSize: z.int().min(MAP_SIZES.min).max(MAP_SIZES.max) })
  .catch({ seed: "", mapSize: MAP_SIZES.min });

/** Reads the saved values and builds no world. A hero whose values are unreadable is left out. */
export function sceneOf(
  { world, characters }: SaveDocument,
  roster: Roster,
  by = roster.ownerId,
): Scene {
  const heroes = publicMembersOf(roster)
    .toSorted((one, other) => Number(other.id === by) - Number(one.id === by))
    .flatMap(({ id, colour }) => {
      const saved = SavedHero.safeParse(characters[id]).data;
      return saved ? { ...saved, colour } : [];
    });
  const level = heroes[0]?.level ?? FIRST_LEVEL;
  return {
    level,
    labyrinth: SavedPlan.parse(world.labyrinth),
    heroes: heroes
      .filter((hero) => hero.level === level)
      .map(({ position: { posX: x, posY: y }, colour, health }) => ({
        x,
        y,
        colour,
        fallen: health === 0,
      })),
  };
}
