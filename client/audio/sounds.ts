const Wave = { sine: 0, triangle: 1, saw: 2, rasp: 3, noise: 4, square: 5 } as const;

/** One synthesised tone. Times are in seconds; the names follow ZzFX's parameters. */
export interface Voice {
  wave: number;
  hertz: number;
  release: number;
  volume?: number;
  attack?: number;
  sustain?: number;
  slide?: number;
  noise?: number;
  /** A low-pass cut-off, in hertz. */
  muffle?: number;
  /** When it starts, after the sound does. */
  after?: number;
}

const voice =
  (wave: number, volume: number) =>
  (hertz: number, release: number, rest: Partial<Voice> = {}): Voice => ({
    wave,
    hertz,
    release,
    volume,
    ...rest,
  });
const pure = voice(Wave.sine, 0.8);
const pluck = voice(Wave.triangle, 0.8);
const buzz = voice(Wave.saw, 0.4);
const beep = voice(Wave.square, 0.45);
const crunch = voice(Wave.rasp, 0.45);
const hiss = (muffle: number, release: number, rest: Partial<Voice> = {}): Voice =>
  voice(Wave.noise, 0.6)(900, release, { muffle, ...rest });

/** Notes on a lyre, in semitones above the A at 440 Hz. */
const lyre = (gap: number, release: number, semitones: number[]): Voice[] =>
  semitones.map((semitone, index) =>
    pluck(440 * 2 ** (semitone / 12), release, { after: index * gap, volume: 0.55 }),
  );

export const SOUNDS = {
  jump: [pluck(250, 0.1, { slide: 9, volume: 0.6 })],
  airJump: [pluck(360, 0.12, { slide: 12, volume: 0.5 }), hiss(2400, 0.1, { volume: 0.15 })],
  land: [pure(110, 0.07, { slide: -2 }), hiss(500, 0.05)],
  step: [hiss(600, 0.025, { volume: 0.35 })],
  climb: [pluck(190, 0.03, { volume: 0.3, noise: 0.6 })],
  dash: [hiss(2000, 0.16, { attack: 0.02 }), buzz(320, 0.12, { slide: -4, volume: 0.15 })],
  slide: [hiss(900, 0.28, { attack: 0.02 })],
  swing: [hiss(3000, 0.08, { attack: 0.025 }), pure(620, 0.08, { slide: -12, volume: 0.2 })],
  shoot: [pluck(520, 0.09, { slide: -11, volume: 0.5 }), hiss(4000, 0.05, { volume: 0.15 })],
  special: [hiss(3400, 0.16, { attack: 0.02 }), buzz(700, 0.2, { slide: -6 })],
  area: [hiss(1400, 0.35, { attack: 0.04 }), pure(150, 0.3, { slide: -0.8, volume: 1 })],
  hit: [crunch(210, 0.07, { slide: -5, noise: 1.2 }), pure(130, 0.08, { slide: -2 })],
  hurt: [buzz(300, 0.2, { slide: -3, noise: 0.6, volume: 0.6 }), pure(90, 0.15)],
  block: [beep(1240, 0.12), pure(1860, 0.2, { volume: 0.3 })],
  kill: [crunch(160, 0.22, { slide: -1, noise: 2, muffle: 1500 }), ...lyre(0.05, 0.1, [0, 7])],
  bossKill: [hiss(500, 1.1, { volume: 0.9 }), pure(90, 0.9), ...lyre(0.12, 0.5, [-5, 0, 4, 7, 12])],
  windup: [buzz(170, 0.06, { attack: 0.12, slide: 1.5, muffle: 900, volume: 0.3 })],
  enemyAttack: [hiss(1500, 0.12, { attack: 0.02 })],
  enemyShot: [beep(420, 0.1, { slide: -6, volume: 0.25 })],
  thunder: [hiss(4000, 0.08, { volume: 0.6 }), hiss(300, 0.7, { volume: 1 })],
  petrify: [crunch(90, 0.4, { noise: 3, muffle: 700 })],
  death: [buzz(220, 0.6, { slide: -0.5, muffle: 800 }), ...lyre(0.16, 0.4, [0, -4, -7, -12])],
  respawn: lyre(0.07, 0.3, [-5, 0, 7, 12]),
  coin: [beep(988, 0.05), beep(1319, 0.18, { after: 0.06 })],
  pickUp: lyre(0.05, 0.12, [3, 10, 15]),
  drop: [pluck(300, 0.1, { slide: -5 })],
  heal: lyre(0.06, 0.25, [3, 7, 10, 15]),
  buff: [pure(300, 0.3, { slide: 3, attack: 0.04 }), ...lyre(0.08, 0.2, [7, 14])],
  shield: [pure(440, 0.45, { attack: 0.05 }), pure(663, 0.45, { attack: 0.08, volume: 0.4 })],
  freeze: [hiss(6000, 0.5, { volume: 0.15 }), ...lyre(0.05, 0.4, [31, 26, 22, 19])],
  tortoise: lyre(0.08, 0.25, [3, 7, 10, 15, 10, 19]),
  door: [crunch(70, 0.25, { noise: 1, muffle: 400 }), ...lyre(0.09, 0.25, [-9, -2])],
  unseal: [hiss(400, 0.5, { volume: 0.7 }), ...lyre(0.1, 0.3, [-2, 3, 10])],
  shrine: [hiss(1200, 0.5, { attack: 0.1 }), ...lyre(0.09, 0.6, [-2, 5, 10, 14, 17])],
  win: lyre(0.14, 0.7, [-9, -2, 3, 7, 10, 7, 10, 15, 19]),
  talk: [beep(330, 0.04), beep(392, 0.04, { after: 0.06 }), beep(349, 0.05, { after: 0.12 })],
  reward: lyre(0.08, 0.35, [3, 7, 10, 15, 19]),
  buy: [beep(1319, 0.05), beep(988, 0.05, { after: 0.05 }), beep(1568, 0.2, { after: 0.1 })],
  spin: lyre(0.045, 0.05, [0, 4, 7, 12, 0, 4, 7, 12, 16]),
  saved: lyre(0.09, 0.25, [7, 12]),
  refused: [buzz(150, 0.08, { muffle: 900 }), buzz(120, 0.14, { after: 0.09, muffle: 900 })],
  select: [pluck(660, 0.04, { volume: 0.35 })],
  confirm: lyre(0.05, 0.08, [3, 10]),
  open: lyre(0.04, 0.08, [-2, 5]),
  close: lyre(0.04, 0.08, [5, -2]),
} satisfies Record<string, Voice[]>;

export type SoundName = keyof typeof SOUNDS;
