import { type Client, Room, validate } from "@colyseus/core";
import { StateView } from "@colyseus/schema";
import { z } from "zod";
import * as rules from "../rules.ts";

const within = (limit: number) => z.int().min(-limit).max(limit);
const Step = z.object({ dx: within(2), dy: within(2) });
const Placing = z.object({
  dx: within(rules.REACH),
  dy: within(rules.REACH),
  block: z.enum(rules.BLOCKS),
});

export class Plot extends Room<{ state: rules.PlotState }> {
  override state = new rules.PlotState();
  override maxClients = 32;

  override messages = {
    walk: validate(Step, (client, { dx, dy }) => {
      const builder = this.state.builders.get(client.sessionId);
      const to = builder && { x: builder.x + dx, y: builder.y + dy };
      if (!to || !rules.isOnPlot(to)) return;
      const near = rules.chunksAround(builder);
      builder.assign(to);
      this.show(client, rules.chunksAround(to), near);
    }),
    place: validate(Placing, (client, { dx, dy, block }) => {
      const builder = this.state.builders.get(client.sessionId);
      const at = builder && { x: builder.x + dx, y: builder.y + dy };
      const chunk = at && this.state.chunks.get(rules.chunkKeyOf(at));
      if (!chunk) return;
      chunk.cells[rules.cellIndexOf(at)] = rules.BLOCKS.indexOf(block);
      this.state.placed++;
    }),
  };

  override onJoin(client: Client) {
    const builder = new rules.Builder({ x: rules.PLOT_SIZE / 2, y: rules.PLOT_SIZE / 2 });
    this.state.builders.set(client.sessionId, builder);
    client.view = new StateView();
    this.show(client, rules.chunksAround(builder), []);
  }

  override onDrop(client: Client) {
    this.allowReconnection(client, 30).catch(() => {});
  }

  override onLeave({ sessionId }: Client) {
    this.state.builders.delete(sessionId);
  }

  /** Each builder is sent only the chunks around them. */
  show({ view }: Client, keys: string[], shown: string[]) {
    const chunkAt = (key: string) =>
      this.state.chunks.getOrInsertComputed(key, rules.untouchedChunk);
    for (const key of shown) if (!keys.includes(key)) view?.remove(chunkAt(key));
    for (const key of keys) if (!shown.includes(key)) view?.add(chunkAt(key));
  }
}
