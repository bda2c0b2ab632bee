import type { Region } from "../../../shared/content/levels/level.ts";
import type { InstrumentName } from "./instruments.ts";

/** Semitones above the tonic. */
export const MODES = {
  ionian: [0, 2, 4, 5, 7, 9, 11],
  dorian: [0, 2, 3, 5, 7, 9, 10],
  phrygian: [0, 1, 3, 5, 7, 8, 10],
  lydian: [0, 2, 4, 6, 7, 9, 11],
  mixolydian: [0, 2, 4, 5, 7, 9, 10],
  aeolian: [0, 2, 3, 5, 7, 8, 10],
} as const;

/**
 * A pattern has one sign for each eighth note: a degree of the scale from 1 to 7, with ' for the octave
 * above or , for the one below, "-" to hold the last note and "." for a rest. "|" marks a bar.
 */
export interface Tune {
  /** As a MIDI note, where the melody's degree 1 lies. */
  tonic: number;
  mode: keyof typeof MODES;
  beatsPerMinute: number;
  /** The root of each bar's chord, as a degree. */
  chords: readonly number[];
  /** It is played twice, by one of these and then the other. */
  soloists: readonly [InstrumentName, InstrumentName];
  melody: string;
  /** These two are one bar long, and count their degrees from the chord's root. */
  lyre: string;
  bass: string;
  /** One bar: D is the deep drum, t a tap on its rim. */
  drums: string;
}

export type TuneName = "title" | "boss" | Region;

export const TUNES: Record<TuneName, Tune> = {
  title: {
    tonic: 62,
    mode: "dorian",
    beatsPerMinute: 84,
    chords: [1, 7, 4, 1, 3, 4, 7, 1],
    soloists: ["flute", "horn"],
    melody: `1 - - 3 5 - - - | 4 - 2 - 7, - 2 - | 1 - 4 - 6 - - 5 | 5 - - - - - . . |
      3 - 5 - 7 - - - | 1' - 6 - 4 - 6 - | 7 - 4 - 2 - 7, - | 1 - - - - - . .`,
    lyre: "1 5 1' 3' 1' 5 3 5",
    bass: "1 - - - - - 5 -",
    drums: "D . . . . . . .",
  },
  underworld: {
    tonic: 64,
    mode: "phrygian",
    beatsPerMinute: 76,
    chords: [1, 1, 2, 1, 4, 6, 2, 1],
    soloists: ["reed", "flute"],
    melody: `5, - - - 1 - - - | 3 - 2 - 1 - - - | 2 - - - 4 - 2 - | 1 - - - - - . . |
      4 - - - 6 - 5 4 | 3 - - - 1 - 3 - | 4 - 2 - 6, - 7, 2 | 1 - - - - - . .`,
    lyre: "1 . 5 . 1' . 5 3",
    bass: "1 - - - - - - -",
    drums: "D . . D . . . .",
  },
  olympus: {
    tonic: 65,
    mode: "lydian",
    beatsPerMinute: 108,
    chords: [1, 2, 1, 5, 6, 2, 5, 1],
    soloists: ["flute", "bell"],
    melody: `1 - 3 - 5 - - 3 | 4 - 6 - 2' - 6 - | 1' - - 7 5 - 3 - | 2 - - - 5 - - . |
      6 - 1' - 3' - - 1' | 2' - 6 - 4 - 6 - | 7 - 5 - 2 - 7, - | 1 - - - - - . .`,
    lyre: "1 3 5 1' 3' 1' 5 3",
    bass: "1 - - . 5 - 1 -",
    drums: "D . t . . . t t",
  },
  palace: {
    tonic: 67,
    mode: "mixolydian",
    beatsPerMinute: 100,
    chords: [1, 7, 4, 1, 1, 5, 7, 1],
    soloists: ["horn", "reed"],
    melody: `1 - - 1 5 - - - | 4 - - 2 7, - - - | 6, - 1 - 4 - 3 2 | 3 - - - 1 - - . |
      5 - - 5 1' - - - | 7 - 5 - 2 - 5 - | 4 - - 2 7, - 2 - | 1 - - - - - . .`,
    lyre: "1 . 5 1' . 5 3' 1'",
    bass: "1 - . 1 5, - 1 -",
    drums: "D . t t D . t .",
  },
  labyrinth: {
    tonic: 69,
    mode: "aeolian",
    beatsPerMinute: 112,
    chords: [1, 1, 6, 4, 1, 3, 5, 1],
    soloists: ["bell", "reed"],
    melody: `1 - 5, 1 3 - 2 | 1 - - - 5, - - | 6, - 1 3 1 - 6, | 4, - - - 6, - . |
      1 - 3 5 3 - 1 | 7, - 3 - 5 - 3 | 2 - 7, - 5, - 7, | 1 - - - - . .`,
    lyre: "1, 5, 1 5, 3 1 5,",
    bass: "1 - . 1 - 5, -",
    drums: "D . t . D t .",
  },
  boss: {
    tonic: 60,
    mode: "aeolian",
    beatsPerMinute: 152,
    chords: [1, 1, 6, 7, 1, 4, 6, 5],
    soloists: ["horn", "reed"],
    melody: `1 - 1 3 5 - 3 1 | 1' - 7 5 - - 3 5 | 6 - - 3 1 - 3 6 | 7 - - 4 2 - 4 7 |
      1' - 1' 7 5 - 3 5 | 4 - 6 1' - - 6 4 | 6 - 5 3 1 - 3 - | 2 - 5 - 7, - 2 -`,
    lyre: "1 5 1' 5 1 5 3' 1'",
    bass: "1 1 . 1 1 . 1 5",
    drums: "D . t D D . t t",
  },
};
