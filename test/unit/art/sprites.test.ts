import { describe, expect, it } from "vitest";
import { rasterise, sprites } from "../../../client/art/sprites/index.ts";
import { ENEMIES } from "../../../shared/content/enemies/index.ts";
import {
  NPC_KINDS,
  PERK_IDS,
  PET_NAMES,
  UPGRADE_IDS,
  WEAPON_KINDS,
} from "../../../shared/content/ids.ts";
import { ITEMS, MAX_TIER } from "../../../shared/content/items.ts";
import { DECOR_KINDS } from "../../../shared/content/levels/level.ts";
import { SHOT_KINDS, SHOTS } from "../../../shared/content/shots.ts";

const ENEMY_SPRITES = new Set([...ENEMIES.values()].map(({ sprite }) => sprite));

const bytesOf = ({ data }) => Buffer.from(data).toString("base64");

describe("sprites", () => {
  it("draws everything that a player can meet", () => {
    const ids = [
      ...ENEMY_SPRITES,
      ...NPC_KINDS,
      ...PET_NAMES,
      ...Object.keys(ITEMS),
      ...UPGRADE_IDS,
      ...PERK_IDS,
      ...DECOR_KINDS,
      ...SHOT_KINDS.filter((kind) => !SHOTS[kind].mark).map((kind) => `shot-${kind}`),
    ];
    expect(ids.filter((id) => !(id in sprites))).toEqual([]);
  });

  it.each(Object.entries(sprites))(
    "shows every frame of %s whole, in every variant",
    (_, sprite) => {
      const { width, height, anchor } = sprite;
      const fits = (value, size) => Number.isInteger(value) && value >= 0 && value < size;
      for (const [name, { frames }] of Object.entries(sprite.animations)) {
        expect(frames.length, name).toBeGreaterThan(0);
        frames.forEach(({ picture }, frame) => {
          const strays = picture.filter(
            ({ x, y }) => !fits(anchor.x + x, width) || !fits(anchor.y + y, height),
          );
          expect(strays, `${name} ${frame}`).toEqual([]);
          for (const variant of sprite.variants.keys()) {
            expect(rasterise(sprite, name, frame, variant).data.includes(255)).toBe(true);
          }
        });
      }
      const looks = sprite.variants.map((_, variant) =>
        bytesOf(rasterise(sprite, "idle", 0, variant)),
      );
      expect(new Set(looks).size).toBe(looks.length);
    },
  );

  it.each([...ENEMY_SPRITES])("lets a player tell what a %s is about to do", (id) => {
    const looks = ["idle", "windup", "attack", "hurt"].map((name) =>
      bytesOf(rasterise(sprites[id], name)),
    );
    expect(new Set(looks).size).toBe(looks.length);
    expect(sprites[id].animations.move.frames.length).toBeGreaterThan(1);
  });

  it.each(WEAPON_KINDS)("gives the %s a grip and a look for each tier", (kind) => {
    expect(sprites[kind].grip).toBeDefined();
    expect(sprites[kind].variants).toHaveLength(MAX_TIER);
  });

  it("refuses a frame that does not exist", () => {
    expect(() => rasterise(sprites.hero, "swim")).toThrow(/no frame 0 of swim/);
  });
});
