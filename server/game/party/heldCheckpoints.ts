import type { Checkpoint } from "../commands.ts";
import type { Character, World } from "../state.ts";

const isAutomatic = ({ kind }: Checkpoint) => kind === "door" || kind === "shrine";

/** One who has walked away from their screen holds nobody up. */
const isFallen = ({ health, controls }: Character) => health === 0 && !controls.silent;

/**
 * A door's or shrine's checkpoint waits while a friend is fallen, so that loading the last one
 * never brings anyone back to their own death. Progress is saved all the same.
 */
export function takeCheckpoints({ outbox: { checkpoints }, online }: World): Checkpoint[] {
  if (!checkpoints.every(isAutomatic) || !online.some(isFallen)) return checkpoints.splice(0);
  checkpoints.splice(0, checkpoints.length - 1);
  return [];
}
