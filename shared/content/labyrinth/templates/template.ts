/**
 * A room's rows by its name, drawn like a level's, with these markers. A room uses those it needs.
 *
 *   N E S W  a door for each neighbour     a      a walker with room to charge
 *   X        the door to another floor     b c    walkers
 *   1 to 5   stalls                        p q    archers
 *   L M      loot                          y z    flyers
 *   B        the boss
 */
export type Templates = Readonly<Record<string, string[]>>;

export const TEMPLATE_MARKERS = /[NESWXLMBabcpqyz1-5]/g;

/** East must stay on the right, so those two doors change places. */
export const mirrored = (rows: string[]): string[] =>
  rows.map((row) =>
    [...row]
      .reverse()
      .join("")
      .replace(/[EW]/g, (door) => (door === "E" ? "W" : "E")),
  );
