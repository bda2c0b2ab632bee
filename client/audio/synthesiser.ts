import { ZZFX } from "zzfx";
import { Jukebox } from "./music/jukebox.ts";
import { SOUNDS, type SoundName, type Voice } from "./sounds.ts";

// Half the usual rate is ample for these tones, and halves the time it takes to build them.
ZZFX.sampleRate = 22_050;

function samplesOf(voice: Voice): number[] {
  const parameters = [voice.volume, 0, voice.hertz, voice.attack, voice.sustain, voice.release];
  parameters[6] = voice.wave;
  parameters[8] = voice.slide;
  parameters[13] = voice.noise;
  // ZzFX reads a negative filter as low-pass, and cuts at twice the figure.
  parameters[20] = voice.muffle && -voice.muffle / 2;
  return ZZFX.buildSamples(...parameters);
}

function mix(voices: Voice[]): number[] {
  const samples: number[] = [];
  for (const voice of voices) {
    const start = Math.round((voice.after ?? 0) * ZZFX.sampleRate);
    while (samples.length < start) samples.push(0);
    samplesOf(voice).forEach((sample, index) => {
      samples[start + index] = (samples[start + index] ?? 0) + sample;
    });
  }
  return samples;
}

// All at once, on the first gesture: building a long sound in a fight would drop a frame.
const mixed = new Map(Object.entries(SOUNDS).map(([name, voices]) => [name, mix(voices)]));

export const jukebox = new Jukebox(ZZFX.audioContext);

export function wake(): void {
  if (ZZFX.audioContext.state !== "running") void ZZFX.audioContext.resume();
}

export function play(name: SoundName, volume: number, pan: number): void {
  // A sleeping context would queue the sounds and play them all at once on waking.
  if (ZZFX.audioContext.state !== "running") return;
  const pitch = 0.98 + Math.random() * 0.04;
  ZZFX.playSamples([mixed.get(name) as number[]], volume, pitch, pan);
}
