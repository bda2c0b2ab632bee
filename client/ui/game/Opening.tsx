import type { GameSession } from "../../net/session.ts";
import { Button } from "../kit/Button.tsx";
import { Icon } from "../kit/Icon.tsx";
import { showTitle } from "../page/route.ts";
import { useLive } from "./live.ts";

/** Why the player is not in the game, while the session keeps trying. Empty when nothing is wrong. */
export function delayOf({ status, position, obstacle, state }: GameSession): string {
  if (status === "waiting") {
    return `The server is full. You are number ${position} in line, and the game opens when it is your turn.`;
  }
  if (status !== "reconnecting") return "";
  if (!state) return `${obstacle?.message ?? "The game could not be joined."} Still trying…`;
  const isRefused = obstacle && obstacle.code !== "unreachable";
  return `${isRefused ? obstacle.message : "The connection was lost."} Reconnecting…`;
}

export function Opening() {
  const delay = useLive(delayOf);
  return (
    <div class="opening">
      <Icon name="hero" animation="run" />
      <p role="status">{delay || "Opening the game…"}</p>
      {delay && (
        <Button autofocus onPress={showTitle}>
          Back to title
        </Button>
      )}
    </div>
  );
}
