import { signal } from "@preact/signals";
import { z } from "zod";
import { closeAllDialogs } from "../kit/dialogStack.ts";
import { stored } from "./stored.ts";

/** The game that this tab is in. It outlives a reload; without one the title shows. */
export const runningGameId = stored("sessionStorage", "game", z.string().nullable(), () => null);

export interface Link {
  kind: "invite" | "claim" | "key";
  code: string;
  /** The waiting hero that an invite is meant for. */
  heroId?: string;
}

/** An invite, claim or key link that was opened and is not yet used. */
export const pendingLink = signal<Link | undefined>();

export function showGame(id: string | null): void {
  closeAllDialogs();
  runningGameId.value = id;
}

export const showTitle = (): void => showGame(null);

export function readLink(): void {
  const fields = new URLSearchParams(location.hash.slice(1));
  const kind = (["invite", "claim", "key"] as const).find((each) => fields.has(each));
  pendingLink.value = kind && {
    kind,
    code: fields.get(kind) ?? "",
    heroId: fields.get("hero") ?? undefined,
  };
  if (kind === "key") clearAddress();
  if (kind) showTitle();
}

/** Takes the code out of the address bar, where it could be bookmarked or passed on by accident. */
function clearAddress(): void {
  history.replaceState(null, "", location.pathname + location.search);
}

export function forgetLink(): void {
  clearAddress();
  pendingLink.value = undefined;
}
