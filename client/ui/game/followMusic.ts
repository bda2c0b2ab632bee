import { playTune } from "../../audio/index.ts";
import type { GameSession } from "../../net/session.ts";

/** Plays the tune of the hero's region, or of a boss while an arena holds them. Returns its end. */
export function followMusic(session: GameSession): () => void {
  const stop = session.on("tick", () => {
    const { level, body } = session;
    if (level) playTune(body?.penned ? "boss" : level.region);
  });
  return () => {
    stop();
    playTune("title");
  };
}
