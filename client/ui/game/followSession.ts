import { computed, effect } from "@preact/signals";
import type { Notice } from "../../../shared/protocol/messages.ts";
import { playSound } from "../../audio/index.ts";
import type { GameSession } from "../../net/session.ts";
import { closeAllDialogs, topDialog } from "../kit/dialogStack.ts";
import { standingTrouble, toast } from "../kit/Toasts.tsx";
import { tell } from "../kit/tell.tsx";
import { controller } from "../page/devices.ts";
import { checkForUpdate } from "../page/updates.ts";
import { commandsFor } from "./commands.tsx";
import { followMusic } from "./followMusic.ts";
import { newsBetween, type Standing, standingOf } from "./news.ts";
import { delayOf } from "./Opening.tsx";

/** Ties a session to the page's input, menus and notices. Returns what unties and leaves it. */
export function followSession(session: GameSession): () => void {
  const isInMenu = computed(() => topDialog.value?.isMenu ?? false);
  const showTrouble = () => {
    standingTrouble.value = troubleOf(session);
  };
  let standing: Standing | undefined;
  const showNews = () => {
    const before = standing;
    standing = standingOf(session);
    if (!before || !standing) return;
    for (const text of newsBetween(before, standing, session.memberId)) toast("info", text);
  };
  controller.onCommand = commandsFor(session);

  const stops = [
    effect(() => void session.pause(isInMenu.value)),
    session.on("notice", (notice) =>
      notice.from ? showCall(notice, session) : showNotice(notice),
    ),
    followMusic(session),
    session.on("tick", showTrouble),
    session.on("obstacle", showTrouble),
    session.on("tick", showNews),
    session.on("status", (status) => {
      showTrouble();
      // After a lost connection, friends who are still on their way back have not left.
      standing = undefined;
      if (status === "ended") closeAllDialogs();
      if (status !== "playing") return;
      // The room is a new one, and so may the server be.
      if (isInMenu.value) void session.pause(true);
      void checkForUpdate();
    }),
  ];
  return () => {
    for (const stop of stops) stop();
    controller.onCommand = () => {};
    standingTrouble.value = "";
    void session.leave();
  };
}

function showCall({ text, from }: Notice, { state, memberId }: GameSession): void {
  playSound("talk");
  const caller = from?.memberId !== memberId && state?.members.get(from?.memberId ?? "");
  if (caller) toast("info", `${caller.name}: ${text}`);
}

function showNotice({ kind, text }: Notice): void {
  if (kind === "recovered") {
    tell("This save was recovered", text);
    return;
  }
  if (kind === "reward") playSound("reward");
  toast(kind, text);
}

function troubleOf(session: GameSession): string {
  const { status, state } = session;
  if (!state || status === "ended") return "";
  if (status !== "playing") return delayOf(session);
  if (state.saveMark !== "failed") return "";
  return "Saving failed: the server cannot write to its disk. It keeps trying, and your last save is safe.";
}
