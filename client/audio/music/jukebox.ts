import { render, SAMPLE_RATE } from "./render.ts";
import { TUNES, type TuneName } from "./tunes.ts";

const FADE_SECONDS = 1.2;
/** Making a tune takes this much of each frame, for a second or two. */
const WORK_MS = 1;

/** Loops one tune at a time, and fades from one to the next. */
export class Jukebox {
  readonly #context: AudioContext;
  readonly #volume: GainNode;
  readonly #loops = new Map<TuneName, Promise<AudioBuffer>>();
  #wanted: TuneName | undefined;
  #playing: { source: AudioBufferSourceNode; fader: GainNode } | undefined;

  constructor(context: AudioContext) {
    this.#context = context;
    this.#volume = new GainNode(context);
    this.#volume.connect(context.destination);
  }

  /** At volume 0 no tune is even made. */
  async play(name: TuneName, volume: number): Promise<void> {
    const wanted = volume > 0 ? name : undefined;
    this.#volume.gain.value = volume;
    if (wanted === this.#wanted) return;
    this.#wanted = wanted;
    const buffer = wanted && (await this.#loopOf(wanted));
    if (wanted !== this.#wanted) return;

    const context = this.#context;
    const { currentTime } = context;
    this.#playing?.fader.gain.cancelScheduledValues(currentTime);
    this.#playing?.fader.gain.setTargetAtTime(0, currentTime, FADE_SECONDS / 5);
    this.#playing?.source.stop(currentTime + FADE_SECONDS);
    this.#playing = undefined;
    if (!buffer) return;

    const source = new AudioBufferSourceNode(context, { buffer, loop: true });
    const fader = new GainNode(context, { gain: 0 });
    fader.gain.setTargetAtTime(1, currentTime, FADE_SECONDS / 5);
    source.connect(fader).connect(this.#volume);
    source.start();
    this.#playing = { source, fader };
  }

  #loopOf(name: TuneName): Promise<AudioBuffer> {
    const loop = this.#loops.get(name) ?? makeLoop(name);
    this.#loops.set(name, loop);
    return loop;
  }
}

async function makeLoop(name: TuneName): Promise<AudioBuffer> {
  const rendering = render(TUNES[name]);
  for (let pauseAtMs = 0; ; ) {
    if (performance.now() > pauseAtMs) {
      await new Promise(requestAnimationFrame);
      pauseAtMs = performance.now() + WORK_MS;
    }
    const { done, value } = rendering.next();
    if (!done) continue;
    const buffer = new AudioBuffer({ length: value.length, sampleRate: SAMPLE_RATE });
    buffer.copyToChannel(value, 0);
    return buffer;
  }
}
