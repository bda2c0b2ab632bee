import { arrange, type Note } from "./arrange.ts";
import { INSTRUMENTS, type Instrument } from "./instruments.ts";
import type { Tune } from "./tunes.ts";

export const SAMPLE_RATE = 22_050;
/** Every tune is brought to this root mean square, so that none is louder than another. */
const LEVEL = 0.11;
const WAVE_SAMPLES = 4096;
const VIBRATO_HERTZ = 5.2;
const THUMP_SECONDS = 0.018;
/** Pitch and loudness move once in this many samples. */
const BLOCK = 16;
/** The work between two pauses, in samples. */
const SLICE = 32_768;
/** The hall: each note is heard again this many eighths later, this loud. */
const ECHOES = [
  [3, 0.2],
  [6, 0.08],
] as const;

const waves = new Map<Instrument, Float32Array>();

function waveOf(instrument: Instrument): Float32Array {
  const wave =
    waves.get(instrument) ??
    Float32Array.from({ length: WAVE_SAMPLES }, (_, index) =>
      instrument.harmonics.reduce(
        (sum, strength, above) =>
          sum + strength * Math.sin((2 * Math.PI * (above + 1) * index) / WAVE_SAMPLES),
        0,
      ),
    );
  waves.set(instrument, wave);
  return wave;
}

/** What rings on past the end of the loop is added at its start, so the loop has no seam. */
function addNote(loop: Float32Array, note: Note, eighthSamples: number): void {
  const instrument: Instrument = INSTRUMENTS[note.instrument];
  const { attackSeconds, decaySeconds, releaseSeconds, vibrato = 0, thump = 1 } = instrument;
  const wave = waveOf(instrument);
  const stride = (440 * 2 ** ((note.pitch - 69) / 12) * WAVE_SAMPLES) / SAMPLE_RATE;
  const endSeconds = (note.length * eighthSamples) / SAMPLE_RATE + releaseSeconds;
  const loudnessAt = (seconds: number) =>
    note.gain *
    Math.exp(-seconds / decaySeconds) *
    Math.max(0, Math.min(1, seconds / attackSeconds, (endSeconds - seconds) / releaseSeconds));

  let [place, phase, loudness] = [note.at * eighthSamples, 0, 0];
  for (let seconds = 0; seconds < endSeconds; seconds += BLOCK / SAMPLE_RATE) {
    const wobble = vibrato * Math.sin(2 * Math.PI * VIBRATO_HERTZ * seconds);
    const step = stride * (1 + wobble + (thump - 1) * Math.exp(-seconds / THUMP_SECONDS));
    const slope = (loudnessAt(seconds + BLOCK / SAMPLE_RATE) - loudness) / BLOCK;
    for (let count = 0; count < BLOCK; count++) {
      if (place === loop.length) place = 0;
      loop[place] =
        (loop[place] as number) + loudness * (wave[phase & (WAVE_SAMPLES - 1)] as number);
      place++;
      phase += step;
      loudness += slope;
    }
  }
}

/** One turn of a tune's loop. It yields often, so that a page can draw its frames meanwhile. */
export function* render(tune: Tune): Generator<void, Float32Array<ArrayBuffer>> {
  const { notes, length } = arrange(tune);
  const eighthSamples = Math.round((SAMPLE_RATE * 30) / tune.beatsPerMinute);
  const dry = new Float32Array(length * eighthSamples);
  for (const note of notes) yield addNote(dry, note, eighthSamples);

  const loop = dry.slice();
  let power = 0;
  for (let start = 0; start < loop.length; start += SLICE) {
    const slice = loop.subarray(start, start + SLICE);
    for (const [eighths, gain] of ECHOES) {
      const from = start - eighths * eighthSamples + dry.length;
      for (let at = 0; at < slice.length; at++) {
        slice[at] = (slice[at] as number) + gain * (dry[(from + at) % dry.length] as number);
      }
    }
    for (let at = 0; at < slice.length; at++) power += (slice[at] as number) ** 2;
    yield;
  }
  const scale = LEVEL / Math.sqrt(power / loop.length);
  for (let at = 0; at < loop.length; at++) {
    loop[at] = (loop[at] as number) * scale;
    if (at % SLICE === 0) yield;
  }
  return loop;
}
