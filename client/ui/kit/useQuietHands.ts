import { useEffect, useState } from "preact/hooks";
import { DOUBLE_PRESS_MS, msSinceGamePress } from "../../input/presses.ts";

/** Longer than the gap between the presses of someone who is still playing. */
const QUIET_MS = 800;

/** Becomes true once the player has stopped pressing, and so has seen what the game put up. */
export function useQuietHands(isNeeded: boolean): boolean {
  const [isQuiet, setQuiet] = useState(!isNeeded);
  useEffect(() => {
    if (isQuiet) return;
    let timer = setTimeout(function check() {
      const waitMs = QUIET_MS - msSinceGamePress();
      if (waitMs > 0) timer = setTimeout(check, waitMs);
      else setQuiet(true);
    }, DOUBLE_PRESS_MS);
    return () => clearTimeout(timer);
  }, [isQuiet]);
  return isQuiet;
}
