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
