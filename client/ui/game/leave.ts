import type { GameSession } from "../../net/session.ts";
import { confirm } from "../kit/confirm.tsx";
import { showTitle } from "../page/route.ts";

/** Goes back to the title, with a warning first if the latest progress is not on the disk. */
export function leaveGame(session: GameSession): unknown {
  // Waiting for the server to let go means that the title lists the game as it was left.
  const proceed = () => session.leave().then(showTitle);
  const mark = session.status === "playing" ? session.state?.saveMark : undefined;
  if (mark !== "failed" && mark !== "behind") return proceed();
  return confirm({
    title: "Leave without saving?",
    text: "Your latest progress is not on the server's disk yet. The server keeps trying after you leave, but if it stops first, you come back to the last good save.",
    verb: "Leave anyway",
    proceed,
  });
}
