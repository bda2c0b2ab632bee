import { existsSync, statSync } from "node:fs";
import { join } from "node:path";
import type { StoreLocation } from "./location.ts";

/**
 * Root becomes the user whose saves these are, for good. A file that root wrote there would be one
 * that their server cannot read.
 */
export function becomeFolderOwner({ saves, database }: StoreLocation): void {
  if (database !== undefined || process.getuid?.() !== 0) return;
  // The server makes this one itself, whoever made the folder around it.
  const path = join(saves, "games");
  const games = existsSync(path) && statSync(path);
  if (!games || games.uid === 0) return;
  process.setgroups?.([]);
  process.setgid?.(games.gid);
  process.setuid?.(games.uid);
}
