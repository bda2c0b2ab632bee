// These listen to the samples, as nobody who runs the tests can. `npm run music` writes them to files.
import { describe, expect, test } from "vitest";
import { SAMPLE_RATE } from "../../../client/audio/music/render.ts";
import { MODES, TUNES } from "../../../client/audio/music/tunes.ts";
import { samplesOf } from "../../../scripts/music/samplesOf.ts";

const decibelsOf = (samples) =>
  10 * Math.log10(samples.reduce((sum, sample) => sum + sample * sample, 0) / samples.length);

function piecesOf(samples, seconds) {
  const size = Math.round(seconds * SAMPLE_RATE);
  const length = Math.floor(samples.length / size);
  return Array.from({ length }, (_, index) => samples.subarray(index * size, (index + 1) * size));
}

/** The share of each of the twelve notes in the sound, from C up, by Goertzel's algorithm. */
function chromaOf(samples) {
  const chroma = Array(12).fill(0);
  for (const piece of piecesOf(samples, 0.4)) {
    for (let pitch = 48; pitch < 84; pitch++) {
      const factor = 2 * Math.cos((2 * Math.PI * 440 * 2 ** ((pitch - 69) / 12)) / SAMPLE_RATE);
      let [last, before] = [0, 0];
      for (let at = 0; at < piece.length; at++) {
        const next = piece[at] + factor * last - before;
        before = last;
        last = next;
      }
      chroma[pitch % 12] += last * last + before * before - factor * last * before;
    }
  }
  const total = chroma.reduce((sum, power) => sum + power);
  return chroma.map((power) => power / total);
}

describe.each(Object.entries(TUNES))("the music for %s", (_, tune) => {
  const samples = samplesOf(tune);

  test("never clips, and has no second that is silent or much louder than the rest", () => {
    expect(samples.reduce((peak, sample) => Math.max(peak, Math.abs(sample)), 0)).toBeLessThan(0.8);
    const levels = piecesOf(samples, 1).map(decibelsOf);
    expect(Math.max(...levels)).toBeLessThan(-15);
    expect(Math.min(...levels)).toBeGreaterThan(-27);
  });

  test("is in its key, and dwells on the tonic", () => {
    const chroma = chromaOf(samples);
    const inScale = MODES[tune.mode].map((semitones) => chroma[(tune.tonic + semitones) % 12]);
    expect(inScale.reduce((sum, share) => sum + share)).toBeGreaterThan(0.96);
    expect(inScale[0]).toBe(Math.max(...chroma));
  });

  test("loops with no click and no gap", () => {
    const seam = [...samples.subarray(-2000), ...samples.subarray(0, 2000)];
    const bendAt = (at) => Math.abs(seam[at - 1] - 2 * seam[at] + seam[at + 1]);
    const bendsBefore = Array.from({ length: 1900 }, (_, index) => bendAt(index + 1));
    expect(Math.max(bendAt(1999), bendAt(2000))).toBeLessThan(2 * Math.max(...bendsBefore));
    expect(decibelsOf(seam.slice(0, 2000))).toBeGreaterThan(-35);
    expect(samples.length / SAMPLE_RATE).toBeGreaterThan(20);
  });
});
