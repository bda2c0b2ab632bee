import type { InstrumentName } from "./instruments.ts";
import { MODES, type Tune } from "./tunes.ts";

/** Times are in eighth notes, and `pitch` is a MIDI note. */
export type Note = {
  instrument: InstrumentName;
  at: number;
  length: number;
  pitch: number;
  gain: number;
};

/** `degree` counts from 0 at the tonic, and runs on through the octaves. */
type Step = { at: number; length: number; degree: number };

const DEGREES = 7;
const OCTAVE = 12;

const signsOf = (pattern: string) => pattern.split(/[\s|]+/);

function stepsOf(pattern: string): Step[] {
  const steps: Step[] = [];
  for (const [at, sign] of signsOf(pattern).entries()) {
    const last = steps.at(-1);
    if (sign === "-" && last) last.length++;
    else if (sign !== ".") {
      const octaves = sign.endsWith("'") ? 1 : sign.endsWith(",") ? -1 : 0;
      steps.push({ at, length: 1, degree: Number.parseInt(sign, 10) - 1 + DEGREES * octaves });
    }
  }
  return steps;
}

/** Every note of one turn of the loop, and the loop's length. */
export function arrange(tune: Tune): { notes: Note[]; length: number } {
  const { tonic, chords, soloists } = tune;
  const barLength = signsOf(tune.drums).length;
  const verseLength = barLength * chords.length;
  if (signsOf(tune.melody).length !== verseLength) throw new Error("A melody must fill its bars.");

  const notes: Note[] = [];
  const play = (
    instrument: InstrumentName,
    gain: number,
    steps: Step[],
    from: number,
    shift = 0,
  ) => {
    for (const { at, length, degree } of steps) {
      const octaves = Math.floor((degree + shift) / DEGREES);
      const semitones = MODES[tune.mode][degree + shift - octaves * DEGREES] as number;
      notes.push({
        instrument,
        gain,
        at: from + at,
        length,
        pitch: tonic + semitones + octaves * OCTAVE,
      });
    }
  };
  const triad = [0, 2, 4].map((degree) => ({ at: 0, length: barLength, degree }));
  const beatsOf = (drum: string) =>
    stepsOf(
      signsOf(tune.drums)
        .map((sign) => (sign === drum ? "1" : "."))
        .join(" "),
    );

  for (const [verse, soloist] of soloists.entries()) {
    play(soloist, 0.5, stepsOf(tune.melody), verse * verseLength);
    for (const [bar, chord] of chords.entries()) {
      const from = verse * verseLength + bar * barLength;
      // High roots are taken from below, so that the accompaniment stays under the melody.
      const root = chord > 4 ? chord - 1 - DEGREES : chord - 1;
      play("lyre", 0.24, stepsOf(tune.lyre), from, root - DEGREES);
      play("bass", 0.34, stepsOf(tune.bass), from, root - 2 * DEGREES);
      play("drum", 0.5, beatsOf("D"), from, -2 * DEGREES);
      play("rim", 0.14, beatsOf("t"), from, DEGREES);
      if (verse > 0) play("choir", 0.08, triad, from, root);
    }
  }
  return { notes, length: verseLength * soloists.length };
}
