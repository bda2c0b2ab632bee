declare module "zzfx" {
  export const ZZFX: {
    sampleRate: number;
    audioContext: AudioContext;
    buildSamples(...parameters: (number | undefined)[]): number[];
    playSamples(channels: number[][], volume: number, rate: number, pan: number): void;
  };
}
