// `npm run music -- FOLDER` writes one turn of each tune as a WAV file, to listen to or to measure.
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import wavefile from "wavefile";
import { SAMPLE_RATE } from "../../client/audio/music/render.ts";
import { TUNES } from "../../client/audio/music/tunes.ts";
import { samplesOf } from "./samplesOf.ts";

const [folder] = process.argv.slice(2);
if (!folder) throw new Error("Say where to write the files: npm run music -- FOLDER");
mkdirSync(folder, { recursive: true });
for (const [name, tune] of Object.entries(TUNES)) {
  const file = new wavefile.WaveFile();
  file.fromScratch(1, SAMPLE_RATE, "32f", samplesOf(tune));
  writeFileSync(join(folder, `${name}.wav`), file.toBuffer());
}
