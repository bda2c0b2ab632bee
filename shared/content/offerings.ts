/** What gold buys at a shrine. Each id is the field of the character that it raises by one. */
export const OFFERING_IDS = ["vigour", "might", "lives"] as const;
export type OfferingId = (typeof OFFERING_IDS)[number];

export const VIGOUR_HEALTH = 10;
export const MIGHT_PERCENT = 5;

interface Offering {
  name: string;
  description: string;
  /** For a hero who has none, one, and so on. There is no more to be had than there are prices. */
  prices: readonly number[];
}

export const OFFERINGS: Readonly<Record<OfferingId, Offering>> = {
  vigour: {
    name: "Vigour",
    description: `${VIGOUR_HEALTH} more health, for good.`,
    prices: [80, 140, 200, 260, 320],
  },
  might: {
    name: "Might",
    description: `${MIGHT_PERCENT}% more damage, for good.`,
    prices: [100, 160, 220, 280, 340],
  },
  lives: { name: "A life", description: "Wins back a life that you used.", prices: [90, 90, 90] },
};
