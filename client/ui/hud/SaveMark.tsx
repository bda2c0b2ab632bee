import { useLive } from "../game/live.ts";

const WORDS = {
  saved: "Saved",
  saving: "Saving",
  behind: "Saving is behind",
  failed: "Not saved",
  offline: "Offline",
};

export function SaveMark() {
  // The last word from a server that has gone may no longer be true.
  const mark = useLive(({ status, state }) =>
    status === "playing" && state ? state.saveMark : "offline",
  );
  return <span class={`save-mark ${mark}`}>{WORDS[mark]}</span>;
}
