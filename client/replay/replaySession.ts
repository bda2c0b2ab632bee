// The one part of the page that runs the rules. It is fetched only when somebody watches a replay.
import { createNanoEvents } from "nanoevents";
import { isOver, type Run, resultOf, timerSteps } from "../../server/game/daily/run.ts";
import { playbackOf } from "../../server/game/daily/start.ts";
import type { Playback } from "../../server/game/replay/playback.ts";
import { Mirror } from "../../server/room/mirror/index.ts";
import { STEP_MS } from "../../shared/movement/units.ts";
import type { RankedRun, Replay } from "../../shared/protocol/daily.ts";
import type { Notice } from "../../shared/protocol/messages.ts";
import { GameState, MemberState } from "../../shared/protocol/state/game.ts";
import { Interpolation, type Moving } from "../net/interpolation.ts";
import type { Watched } from "../scene/options.ts";

/** A long seek is spread over frames, so that the page goes on answering. */
const SEEK_MS_PER_FRAME = 40;
const MAX_FRAME_MS = 250;

/** A ranked run played again, shown to the scene as if through the eyes of one of its heroes. */
export class ReplaySession implements Watched {
  readonly state = new GameState();
  readonly status = "playing";
  isPaused = false;
  speed = 1;
  memberId = "";
  /** The place on the run's timer that a seek has yet to reach. */
  soughtSteps: number | undefined = 0;

  private readonly events = createNanoEvents<{ notice(notice: Notice): void }>();
  private readonly mirror = new Mirror(this.state);
  private interpolation = new Interpolation();
  private playback: Playback;
  private chosenId = "";
  private hasLogEnded = false;
  private lastFrameMs = 0;

  constructor(
    readonly replay: Replay,
    private readonly heroes: RankedRun["heroes"],
  ) {
    this.playback = playbackOf(replay);
  }

  get member() {
    return this.state.members.get(this.memberId);
  }
  get sheet() {
    return this.state.sheets.get(this.memberId);
  }
  get stage() {
    return this.level && this.state.stages.get(this.level.id);
  }
  get level() {
    return this.hero?.stage.level;
  }
  get body() {
    return this.hero?.body;
  }
  get step(): number {
    return this.state.step;
  }
  get buttons(): number {
    return this.hero?.controls.held ?? 0;
  }
  get timerSteps(): number {
    return timerSteps(this.run, this.world.playSteps);
  }
  get hasEnded(): boolean {
    return this.hasLogEnded || isOver(this.run);
  }
  get result() {
    return resultOf(this.run);
  }

  private get world() {
    return this.playback.game.world;
  }
  private get run(): Run {
    return this.world.run as Run;
  }
  private get hero() {
    return this.playback.game.character(this.memberId);
  }

  on(event: "notice", listener: (notice: Notice) => void): () => void {
    return this.events.on(event, listener);
  }

  heroPlace() {
    const hero = this.stage?.heroes.get(this.memberId);
    return hero ? this.placeOf(hero) : { x: 0, y: 0 };
  }

  placeOf(entity: Moving) {
    return this.interpolation.placeOf(entity, this.state.step);
  }

  /** The rules only go forward, so an earlier moment is reached from the start. */
  seek(steps: number): void {
    if (steps < this.timerSteps) {
      this.playback = playbackOf(this.replay);
      this.hasLogEnded = false;
    }
    this.soughtSteps = steps;
  }

  follow(memberId: string): void {
    this.chosenId = memberId;
    this.leap();
  }

  advance(nowMs: number): void {
    const frameMs = Math.min(MAX_FRAME_MS, nowMs - this.lastFrameMs);
    this.lastFrameMs = nowMs;
    this.state.paused = this.isPaused || this.hasEnded;
    if (this.soughtSteps !== undefined) this.goOnSeeking(this.soughtSteps);
    else if (!this.state.paused) this.play((this.speed * frameMs) / STEP_MS);
  }

  private play(steps: number): void {
    this.interpolation.step += steps;
    while (this.state.step < this.interpolation.step && !this.hasEnded) {
      const { game } = this.playback;
      const [clockStep, playSteps] = [game.world.clockStep, game.world.playSteps];
      this.next();
      const isSameGame = game === this.playback.game;
      if (isSameGame && game.world.clockStep === clockStep && !this.hasEnded) continue;
      // A pause, an empty room and a restart of the server are not worth watching.
      if (!isSameGame || game.world.playSteps === playSteps) {
        this.seek(this.timerSteps + 1);
        return;
      }
      this.show();
    }
  }

  private goOnSeeking(steps: number): void {
    const untilMs = performance.now() + SEEK_MS_PER_FRAME;
    const isThere = () =>
      this.hasEnded || (steps < this.replay.totalSteps && this.timerSteps >= Math.max(1, steps));
    while (!isThere()) {
      if (performance.now() > untilMs) return;
      this.next();
    }
    this.soughtSteps = undefined;
    this.leap();
  }

  private next(): void {
    this.hasLogEnded = !this.playback.next();
  }

  private leap(): void {
    this.interpolation = new Interpolation();
    this.interpolation.step = this.world.clockStep;
    this.show();
    this.events.emit("notice", { kind: "restored", text: "" });
  }

  private show(): void {
    const { state, world } = this;
    for (const [index, id] of this.run.memberIds.entries()) {
      if (state.members.has(id)) continue;
      const { name, colour = index } = this.heroes.find((hero) => hero.id === id) ?? {};
      state.members.set(
        id,
        new MemberState().assign({ name: name ?? `Hero ${index + 1}`, colour }),
      );
    }
    for (const [id, member] of state.members)
      member.online = world.online.some((each) => each.id === id);
    if (this.playback.game.character(this.chosenId)) this.memberId = this.chosenId;
    else if (!this.hero) this.memberId = world.online[0]?.id ?? this.memberId;
    state.step = world.clockStep;
    this.mirror.update(this.playback.game, state.step);
    this.mirror.settle();
    this.interpolation.observe(state.step, this.stage, 0);
  }
}
