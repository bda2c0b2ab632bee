import { z } from "zod";
import { api } from "./player.ts";
import { stored } from "./stored.ts";

const LEAST_RELOAD_GAP_MS = 30_000;

const reloadedAtMs = stored("sessionStorage", "reloadedAt", z.number(), () => 0);
/** Set across the reload, so that the new page can say why it happened. */
export const wasUpdated = stored("sessionStorage", "updated", z.boolean(), () => false);
let pageBuild: string | undefined;

/** False when the page has only just reloaded: doing so again would help no more, and loop. */
export function reloadForUpdate(): boolean {
  if (Date.now() - reloadedAtMs.value < LEAST_RELOAD_GAP_MS) return false;
  reloadedAtMs.value = Date.now();
  wasUpdated.value = true;
  location.reload();
  return true;
}

/** The first build that the server names is taken to be this page's own. */
export async function checkForUpdate(): Promise<void> {
  // A server that is away is asked again when the game reconnects.
  const info = await api.value.server().catch(() => undefined);
  pageBuild ??= info?.build;
  if (info && info.build !== pageBuild) reloadForUpdate();
}
