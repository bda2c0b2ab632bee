import { bat } from "./creatures/bat.ts";
import { bird } from "./creatures/bird.ts";
import { centaur } from "./creatures/centaur.ts";
import { cerberus } from "./creatures/cerberus.ts";
import { cyclops } from "./creatures/cyclops.ts";
import { cyclopsBust } from "./creatures/cyclopsBust.ts";
import { harpy, rangedHarpy } from "./creatures/harpy.ts";
import { hermes } from "./creatures/hermes.ts";
import { hero } from "./creatures/hero.ts";
import { medusa } from "./creatures/medusa.ts";
import { minotaur } from "./creatures/minotaur.ts";
import { philosopher } from "./creatures/philosopher.ts";
import { satyr } from "./creatures/satyr.ts";
import { rangedSkeleton, skeleton } from "./creatures/skeleton.ts";
import { spirit } from "./creatures/spirit.ts";
import { tortoise } from "./creatures/tortoise.ts";
import { wizard } from "./creatures/wizard.ts";
import { zeus } from "./creatures/zeus.ts";
import { perkIcons } from "./items/perkIcons.ts";
import { potions } from "./items/potions.ts";
import { statusIcons } from "./items/statusIcons.ts";
import { treasures } from "./items/treasures.ts";
import { upgradeIcons } from "./items/upgradeIcons.ts";
import { weapons } from "./items/weapons.ts";
import { logo } from "./logo.ts";
import { doors } from "./props/doors.ts";
import { fixtures } from "./props/fixtures.ts";
import { furnishings } from "./props/furnishings.ts";
import { nature } from "./props/nature.ts";
import { shots } from "./shots.ts";
import type { Sprite } from "./sprite.ts";

export { type Bitmap, rasterise } from "./rasterise.ts";
export type { Animation, Frame, Hand, Sprite } from "./sprite.ts";

/** Creatures, items, upgrades and perks are listed under the ids that the rules use. */
export const sprites: Readonly<Record<string, Sprite>> = {
  hero,
  skeleton,
  "ranged-skeleton": rangedSkeleton,
  harpy,
  "ranged-harpy": rangedHarpy,
  minotaur,
  centaur,
  cyclops,
  medusa,
  cerberus,
  zeus,
  hermes,
  wizard,
  philosopher,
  satyr,
  Bird: bird,
  Bat: bat,
  Spirit: spirit,
  tortoise,
  ...weapons,
  ...potions,
  ...treasures,
  ...statusIcons,
  ...upgradeIcons,
  ...perkIcons,
  ...shots,
  ...doors,
  ...fixtures,
  ...furnishings,
  ...nature,
  "cyclops-bust": cyclopsBust,
  logo,
};
