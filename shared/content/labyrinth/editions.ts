import type { RoomRole } from "./floorLayout.ts";

/**
 * The templates that each edition of the Labyrinth deals its rooms from, in order. A save names its
 * edition, so a listed one must never change: new templates go into a new edition at the end.
 */
export const EDITIONS: readonly Readonly<Record<RoomRole, readonly string[]>>[] = [
  {
    start: ["landing", "threshold"],
    fight: [
      ...["ziggurat", "bridge", "well", "colonnade", "crawlways", "stepping-stones", "staircase"],
      ...["pit", "galleries", "hanging-garden", "hourglass", "horns", "landslide", "snail"],
      ...["watchtower", "aqueduct"],
    ],
    shop: ["cellar", "bazaar"],
    boss: ["sunken-court", "bull-ring", "altar"],
  },
];
