import type { Room } from "@colyseus/sdk";

/** Says on the page whether the server is there. The SDK does the reconnecting. */
export function showConnection(room: Pick<Room, "onDrop" | "onReconnect" | "onLeave">): void {
  const line = document.querySelector("#connection") as HTMLElement;
  const say = (text: string) => () => line.replaceChildren(text);
  say("Connected")();
  room.onDrop(say("Reconnecting…"));
  room.onReconnect(say("Connected"));
  room.onLeave(say("The game is gone. Reload to start another."));
}
