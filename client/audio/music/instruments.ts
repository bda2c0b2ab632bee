export interface Instrument {
  /** The strength of each harmonic, from the fundamental up. */
  harmonics: readonly number[];
  attackSeconds: number;
  /** How long the tone takes to fall to about a third while it is held. */
  decaySeconds: number;
  releaseSeconds: number;
  /** As a share of the pitch. */
  vibrato?: number;
  /** It starts this many times higher than its pitch and drops at once, as a drum skin does. */
  thump?: number;
}

const blown = { decaySeconds: 4, releaseSeconds: 0.15, vibrato: 0.004 };

export const INSTRUMENTS = {
  flute: { ...blown, harmonics: [1, 0.25, 0.08], attackSeconds: 0.05 },
  reed: { ...blown, harmonics: [0.9, 0.15, 0.4, 0.1, 0.15], attackSeconds: 0.03 },
  horn: { ...blown, harmonics: [0.85, 0.5, 0.25, 0.12], attackSeconds: 0.06 },
  bell: {
    harmonics: [1.2, 0.3, 0, 0.25],
    attackSeconds: 0.004,
    decaySeconds: 0.6,
    releaseSeconds: 0.6,
  },
  lyre: {
    harmonics: [1, 0.45, 0.2, 0.1],
    attackSeconds: 0.004,
    decaySeconds: 0.3,
    releaseSeconds: 0.4,
  },
  choir: { harmonics: [1, 0.3], attackSeconds: 0.5, decaySeconds: 8, releaseSeconds: 0.6 },
  bass: { harmonics: [1, 0.5, 0.15], attackSeconds: 0.01, decaySeconds: 1.5, releaseSeconds: 0.08 },
  drum: {
    harmonics: [1, 0.2],
    attackSeconds: 0.003,
    decaySeconds: 0.09,
    releaseSeconds: 0.1,
    thump: 2.5,
  },
  rim: {
    harmonics: [1, 0.7, 0.5],
    attackSeconds: 0.002,
    decaySeconds: 0.02,
    releaseSeconds: 0.02,
    thump: 1.6,
  },
} satisfies Record<string, Instrument>;

export type InstrumentName = keyof typeof INSTRUMENTS;
