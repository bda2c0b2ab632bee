import Phaser from "phaser";
import { Colour } from "./colours.ts";
import type { WorldOptions } from "./options.ts";
import { viewportFor } from "./viewport.ts";
import { World } from "./world.ts";

/** Fills `parent` with the game's world, and calls `session.advance` once a frame. */
export function mountWorld(parent: HTMLElement, options: WorldOptions): { destroy(): void } {
  // The canvas has one pixel for each of the game's. The browser enlarges it by a whole number.
  const resize = () => {
    const { width, height, zoom } = viewportFor({
      width: parent.clientWidth * devicePixelRatio,
      height: parent.clientHeight * devicePixelRatio,
    });
    game.scale.resize(width, height);
    game.canvas.style.width = `${(width * zoom) / devicePixelRatio}px`;
    game.canvas.style.height = `${(height * zoom) / devicePixelRatio}px`;
  };
  const observer = new ResizeObserver(resize);
  let world: World | undefined;

  const game = new Phaser.Game({
    type: Phaser.AUTO,
    parent,
    pixelArt: true,
    backgroundColor: Colour.ink,
    banner: false,
    autoFocus: false,
    audio: { noAudio: true },
    input: { keyboard: false, mouse: false, touch: false, gamepad: false, windowEvents: false },
    scale: { mode: Phaser.Scale.NONE, expandParent: false },
    scene: {
      create(this: Phaser.Scene) {
        world = new World(this, options);
        // Out of the flow, so that the canvas never decides its parent's size.
        game.canvas.style.position = "absolute";
        resize();
        observer.observe(parent);
      },
      update: () => world?.update(performance.now()),
    },
  });

  return {
    destroy() {
      observer.disconnect();
      world = undefined;
      game.destroy(true);
    },
  };
}
