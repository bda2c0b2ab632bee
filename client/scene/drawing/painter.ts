import Phaser from "phaser";
import type { Point } from "../../../shared/movement/units.ts";
import type { Atlas } from "./atlas.ts";
import type { Labels } from "./labels.ts";
import type { Stamp } from "./textures.ts";

/** Back to front. `glow` and `light` add to what is behind them. */
export const Plane = {
  backdrop: 0,
  terrain: 1,
  glow: 2,
  props: 3,
  creatures: 4,
  heroes: 5,
  effects: 6,
  light: 7,
  text: 8,
} as const;

export type Image = Phaser.GameObjects.Image;

interface Pool {
  layer: Phaser.GameObjects.Layer;
  images: Image[];
  used: number;
}

/**
 * Draws each frame afresh from pooled images. No game object belongs to an entity, so nothing is
 * left behind when a rejoin or a rollback replaces the state.
 */
export class Painter {
  private readonly pools: Pool[];
  private readonly origin: Point = { x: 0, y: 0 };

  constructor(
    private readonly scene: Phaser.Scene,
    readonly atlas: Atlas,
    readonly labels: Labels,
  ) {
    this.pools = Object.values(Plane).map(() => ({
      layer: scene.add.layer(),
      images: [],
      used: 0,
    }));
  }

  /** `left` and `top` are the level's pixel at the screen's corner. */
  begin(left: number, top: number): void {
    this.origin.x = left;
    this.origin.y = top;
    for (const pool of this.pools) pool.used = 0;
  }

  end(): void {
    for (const { images, used } of this.pools) {
      for (let index = used; images[index]?.visible; index++) images[index]?.setVisible(false);
    }
  }

  /** The image is the caller's to tint, turn or scale until the frame ends. */
  draw(plane: number, { frame, anchor }: Stamp, x: number, y: number): Image {
    const pool = this.pools[plane] as Pool;
    const image = pool.images[pool.used++] ?? this.grow(pool, plane, frame);
    if (image.frame !== frame) image.setTexture(frame.texture.key, frame.name);
    return image
      .setDisplayOrigin(anchor.x, anchor.y)
      .setPosition(Math.round(x) - this.origin.x, Math.round(y) - this.origin.y)
      .setScale(1)
      .setRotation(0)
      .setAlpha(1)
      .setTint(0xffffff)
      .setTintMode(Phaser.TintModes.MULTIPLY)
      .setVisible(true);
  }

  /** The stamp's shape in one flat colour. */
  silhouette(plane: number, stamp: Stamp, x: number, y: number, colour: number): Image {
    return this.draw(plane, stamp, x, y).setTint(colour).setTintMode(Phaser.TintModes.FILL);
  }

  box(plane: number, left: number, top: number, width: number, height: number, colour: number) {
    return this.draw(plane, this.atlas.effect("dot"), left, top)
      .setScale(Math.round(width), Math.round(height))
      .setTint(colour);
  }

  glow(size: "glow" | "halo", x: number, y: number, colour: number, strength: number): Image {
    return this.draw(Plane.glow, this.atlas.effect(size), x, y).setTint(colour).setAlpha(strength);
  }

  text(text: string, x: number, baseline: number, colour: number): Image {
    return this.draw(Plane.text, this.labels.of(text), x, baseline).setTint(colour);
  }

  private grow(pool: Pool, plane: number, frame: Stamp["frame"]): Image {
    const image = new Phaser.GameObjects.Image(this.scene, 0, 0, frame.texture, frame.name);
    if (plane === Plane.glow || plane === Plane.light) image.setBlendMode(Phaser.BlendModes.ADD);
    pool.layer.add(image);
    pool.images.push(image);
    return image;
  }
}
