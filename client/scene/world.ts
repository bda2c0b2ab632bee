import Phaser from "phaser";
import type { Level } from "../../shared/content/levels/level.ts";
import { Mode } from "../../shared/movement/body.ts";
import { PIXEL, TILE_PIXELS } from "../../shared/movement/units.ts";
import { playSound } from "../audio/index.ts";
import { Camera } from "./camera.ts";
import { Cast } from "./cast.ts";
import { Colour } from "./colours.ts";
import { Atlas } from "./drawing/atlas.ts";
import { Labels } from "./drawing/labels.ts";
import { Painter } from "./drawing/painter.ts";
import { Particles } from "./drawing/particles.ts";
import { TextureSet } from "./drawing/textures.ts";
import { Captions } from "./guides/captions.ts";
import { drawDeathPile } from "./guides/deathPile.ts";
import { Friends } from "./guides/friends.ts";
import { Prompts } from "./guides/prompts.ts";
import { HitStop } from "./hitStop.ts";
import type { Moment } from "./moment.ts";
import type { WorldOptions } from "./options.ts";
import { Backdrop } from "./scenery/backdrop.ts";
import { drawDecor } from "./scenery/decor.ts";
import { Ground } from "./scenery/ground.ts";
import { drawWeather } from "./scenery/weather.ts";

const FADE_OUT_MS = 90;
const FADE_IN_MS = 260;
/** The view may go this many pixels below a level, so that the hotbar does not hide its floor. */
const HOTBAR_ROOM = 24;
const MAX_FRAME_MS = 100;
/** After a longer gap, such as a hidden tab, what happened meanwhile is not acted out. */
const ABSENCE_MS = 1000;

/** What is kept for as long as the player stays in one level. */
interface Visit {
  level: Level;
  ground: Ground;
  camera: Camera;
  particles: Particles;
}

/** Draws the session's world. It reads the state and never changes it. */
export class World {
  private readonly painter: Painter;
  private readonly levelTextures: TextureSet;
  private readonly prompts: Prompts;
  private readonly curtain: Phaser.GameObjects.Image;
  private readonly friends = new Friends();
  private readonly hitStop = new HitStop();
  private backdrop: Backdrop | undefined;
  private visit: Visit | undefined;
  private cast: Cast | undefined;
  private lastFrameMs = 0;
  private timeMs = 0;

  constructor(
    private readonly scene: Phaser.Scene,
    private readonly options: WorldOptions,
  ) {
    const atlas = new Atlas(new TextureSet(scene.textures));
    this.levelTextures = new TextureSet(scene.textures);
    const labels = new Labels(this.levelTextures);
    this.painter = new Painter(scene, atlas, labels);
    this.prompts = new Prompts(options.labelFor);
    const { frame } = atlas.effect("dot");
    this.curtain = scene.add
      .image(0, 0, frame.texture, frame.name)
      .setOrigin(0)
      .setTint(Colour.ink);

    const relabel = () => labels.forget();
    document.fonts.addEventListener("loadingdone", relabel);
    const stopListening = options.session.on("notice", (notice) => {
      this.friends.hear(notice, this.timeMs);
      if (notice.kind !== "restored") return;
      this.cast = undefined;
      this.curtain.alpha = 1;
    });
    scene.events.once(Phaser.Scenes.Events.DESTROY, () => {
      document.fonts.removeEventListener("loadingdone", relabel);
      stopListening();
    });
  }

  update(nowMs: number): void {
    const { session } = this.options;
    const buttons = this.options.readButtons();
    session.advance(nowMs, buttons);
    if (this.hitStop.isHolding(nowMs)) return;
    if (nowMs - this.lastFrameMs > ABSENCE_MS) this.cast = undefined;
    const frameMs = Math.min(MAX_FRAME_MS, nowMs - this.lastFrameMs);
    this.lastFrameMs = nowMs;

    // Between levels the last picture stays up while the curtain falls on it.
    const { level, stage, state } = session;
    const present = level && session.sheet && stage?.heroes.has(session.memberId);
    const arrived = present && level === this.visit?.level;
    const { curtain } = this;
    curtain.setScale(this.scene.scale.width, this.scene.scale.height);
    curtain.alpha += arrived ? -frameMs / FADE_IN_MS : frameMs / FADE_OUT_MS;
    if (!present || (!arrived && curtain.alpha < 1)) return;
    this.draw(
      arrived ? (this.visit as Visit) : this.enter(level),
      buttons,
      state?.paused ? 0 : frameMs,
    );
  }

  private enter(level: Level): Visit {
    // After a rejoin the level is a new object for the same place.
    if (this.visit && this.visit.level.id !== level.id) playSound("door");
    if (this.backdrop?.region !== level.region) {
      this.backdrop?.textures.free();
      this.backdrop = new Backdrop(level.region, new TextureSet(this.scene.textures));
    }
    this.levelTextures.free();
    this.painter.labels.forget();
    this.cast = undefined;
    this.visit = {
      level,
      ground: new Ground(level, this.levelTextures),
      camera: new Camera({
        width: level.grid.width * TILE_PIXELS,
        height: level.grid.height * TILE_PIXELS + HOTBAR_ROOM,
      }),
      particles: new Particles(),
    };
    return this.visit;
  }

  private draw(
    { level, ground, camera, particles }: Visit,
    buttons: number,
    deltaMs: number,
  ): void {
    const { painter } = this;
    const { session } = this.options;
    const { state, stage, sheet, body } = session;
    if (!state || !stage || !sheet || !body) return;
    const place = session.heroPlace();
    const hero = { x: place.x / PIXEL, y: place.y / PIXEL };
    const grounded = body.mode !== Mode.air && body.mode !== Mode.dash;
    camera.follow({ ...hero, grounded }, this.scene.scale, deltaMs);
    this.timeMs += deltaMs;
    const moment: Moment = {
      session,
      state,
      level,
      stage,
      sheet,
      body,
      hero,
      buttons,
      timeMs: this.timeMs,
      deltaMs,
      reducedMotion: this.options.reducedMotion(),
      camera,
      painter,
      atlas: painter.atlas,
      particles,
      captions: new Captions(),
    };
    if (this.cast?.stage !== stage) this.cast = new Cast(moment);

    painter.begin(camera.left, camera.top);
    this.backdrop?.draw(moment);
    ground.draw(moment);
    drawDecor(moment);
    this.cast.draw(moment);
    drawWeather(moment);
    particles.draw(painter, deltaMs);
    drawDeathPile(moment);
    this.friends.draw(moment);
    if (!this.options.isReplay) this.prompts.draw(moment);
    painter.end();
    if (moment.reducedMotion) return;
    const health = session.member?.health ?? 0;
    const attack = stage.heroes.get(session.memberId)?.attack ?? 0;
    this.hitStop.watch({ body, health, attack, enemies: stage.enemies.values() }, this.lastFrameMs);
  }
}
