// What a hero can do while standing at a shrine.
import { MIGHT_PERCENT, OFFERINGS, VIGOUR_HEALTH } from "../../../shared/content/offerings.ts";
import { pay, tooDear } from "../inventory/gold.ts";
import { heal } from "../life/health.ts";
import { choosePerks, whyNotPerks } from "../perks/perks.ts";
import type { Character } from "../state.ts";
import { percentOf, refreshStats } from "../stats.ts";
import { accept, refuse, type System } from "../system.ts";
import { inReach } from "../travel/terrain.ts";

const NOT_AT_SHRINE = "No shrine is in reach.";

const isAtShrine = ({ stage, body }: Character) =>
  stage.level.shrines.some((shrine) => inReach(body, shrine));

export const offerings = {
  actions: {
    choosePerks(character, { perks }, world) {
      const reason = isAtShrine(character) ? whyNotPerks(character, perks) : NOT_AT_SHRINE;
      if (reason) return refuse(reason);
      choosePerks(character, perks, world);
      character.health = Math.min(character.health, character.stats.maxHealth);
      return accept();
    },

    makeOffering(character, { id }, world) {
      if (!isAtShrine(character)) return refuse(NOT_AT_SHRINE);
      const price = OFFERINGS[id].prices[character[id]];
      if (price === undefined) return refuse("The gods have no more of that for you.");
      if (character.gold < price) return tooDear(character, price);
      pay(character, price, world);
      character[id]++;
      refreshStats(character, world);
      if (id === "vigour") heal(character, VIGOUR_HEALTH);
      return accept();
    },
  },

  modifyStats(stats, { vigour, might }) {
    stats.maxHealth += vigour * VIGOUR_HEALTH;
    stats.damagePercent = percentOf(stats.damagePercent, 100 + might * MIGHT_PERCENT);
  },
} satisfies System;
