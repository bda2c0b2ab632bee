import { ZZFX } from "zzfx";
import { SOUNDS, type SoundName, type Voice } from "./sounds.ts";

// Half the usual rate is ample for these tones, and halves the time it takes to build them.
ZZFX.sampleRate = 22_050;
const mixed = new Map<SoundName, number[]>();

function samplesOf(voice: Voice): number[] {
  const parameters = [voice.volume, 0, voice.hertz, voice.attack, voice.sustain, voice.release];
  parameters[6] = voice.wave;
  parameters[8] = voice.slide;
  parameters[13] = voice.noise;
  // ZzFX reads a negative filter as low-pass, and cuts at twice the figure.
  parameters[20] = voice.muffle && -voice.muffle / 2;
  return ZZFX.buildSamples(...parameters);
}

function mix(name: SoundName): number[] {
  const samples: number[] = [];
  for (const voice of SOUNDS[name]) {
    const start = Math.round((voice.after ?? 0) * ZZFX.sampleRate);
    while (samples.length < start) samples.push(0);
    samplesOf(voice).forEach((sample, index) => {
      samples[start + index] = (samples[start + index] ?? 0) + sample;
    });
  }
  mixed.set(name, samples);
  return samples;
}

/** Mixes every sound ahead of need, one a task, so that none is built in the middle of a frame. */
function mixAhead(names: SoundName[]): void {
  const name = names.shift();
  if (name === undefined) return;
  if (!mixed.has(name)) mix(name);
  setTimeout(mixAhead, 20, names);
}
mixAhead(Object.keys(SOUNDS) as SoundName[]);

export function wake(): void {
  if (ZZFX.audioContext.state !== "running") void ZZFX.audioContext.resume();
}

export function play(name: SoundName, volume: number, pan: number): void {
  // A sleeping context would queue the sounds and play them all at once on waking.
  if (ZZFX.audioContext.state !== "running") return;
  const pitch = 0.98 + Math.random() * 0.04;
  ZZFX.playSamples([mixed.get(name) ?? mix(name)], volume, pitch, pan);
}
