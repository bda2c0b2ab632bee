import type { TuneName } from "./music/tunes.ts";
import type { SoundName } from "./sounds.ts";

export type { SoundName };

/** ZzFX is quiet at its own full volume. */
const FULL_GAIN = 3;
/** Ten arrows that land together are one sound, not one ten times as loud. */
const REPEAT_GAP_MS = 45;

let volume = 1;
let musicVolume = 0;
let tune: TuneName = "title";
let synthesiser: typeof import("./synthesiser.ts") | undefined;
const lastPlayedMs = new Map<SoundName, number>();

// Loading ZzFX opens an audio context, which a browser allows only after a gesture.
async function start(): Promise<void> {
  if (!navigator.userActivation.hasBeenActive) return;
  synthesiser ??= await import("./synthesiser.ts");
  synthesiser.wake();
  updateMusic();
}
for (const gesture of ["pointerup", "keydown"]) {
  // With the server away the module cannot load; the next gesture tries again.
  addEventListener(gesture, () => start().catch(() => {}), { capture: true });
}

const updateMusic = () => void synthesiser?.jukebox.play(tune, musicVolume);

/** Each from 0, which is mute, to 1. */
export function setVolumes(sounds: number, music: number): void {
  [volume, musicVolume] = [sounds, music];
  updateMusic();
}

export function playTune(name: TuneName): void {
  if (name === tune) return;
  tune = name;
  updateMusic();
}

/** `pan` runs from -1, the left, to 1. */
export function playSound(name: SoundName, loudness = 1, pan = 0): void {
  const nowMs = performance.now();
  if (volume === 0 || nowMs - (lastPlayedMs.get(name) ?? 0) < REPEAT_GAP_MS) return;
  lastPlayedMs.set(name, nowMs);
  synthesiser?.play(name, FULL_GAIN * volume * loudness, pan);
}
