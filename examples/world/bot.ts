import type { Client, Room } from "@colyseus/sdk";
import { BLOCKS, type PlotState, REACH } from "./rules.ts";

/** Two plots, so that one is shared and one is not. */
export const join = (client: Client, roomName: string, index: number) =>
  client.joinOrCreate(roomName, { plot: `plot-${index % 2}` });

/** One move, for `ascent-durable crashtest`. It drifts east, into new chunks. */
export default function build(room: Room<unknown, PlotState>, random: () => number): void {
  const within = (limit: number) => Math.round((2 * random() - 1) * limit);
  const block = BLOCKS[Math.floor(random() * BLOCKS.length)];
  room.send("place", { dx: within(REACH), dy: within(REACH), block });
  room.send("walk", { dx: Math.max(-1, within(2)), dy: within(2) });
}
