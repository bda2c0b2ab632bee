import { render } from "../../client/audio/music/render.ts";
import type { Tune } from "../../client/audio/music/tunes.ts";

export function samplesOf(tune: Tune): Float32Array {
  const rendering = render(tune);
  for (;;) {
    const { done, value } = rendering.next();
    if (done) return value;
  }
}
