/// <reference types="vite/client" />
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

const creatureFiles = import.meta.glob<Record<string, Sprite>>("./creatures/*.ts", { eager: true });

/** Every sprite that the folder exports. `rangedHarpy` has the id `ranged-harpy`. */
const creatures = Object.fromEntries(
  Object.values(creatureFiles)
    .flatMap((file) => Object.entries(file))
    .filter(([, exported]) => "animations" in exported)
    .map(([name, sprite]) => [
      name.replace(/\B[A-Z]/g, (capital) => `-${capital.toLowerCase()}`),
      sprite,
    ]),
);

/** Creatures, items, upgrades and perks are listed under the ids that the rules use. */
export const sprites: Readonly<Record<string, Sprite>> = {
  ...creatures,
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
  logo,
};
