import type { Sprite } from "./sprite.ts";

export { type Bitmap, rasterise } from "./rasterise.ts";
export type { Animation, Frame, Hand, Sprite } from "./sprite.ts";

/** Creatures, items, upgrades and perks are listed under the ids that the rules use. */
export const sprites: Readonly<Record<string, Sprite>> = {};
