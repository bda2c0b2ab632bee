// A plot of 4,096 by 4,096 cells, in chunks that are made when a builder first comes near.
import { Encoder, type SchemaType, schema, t } from "@colyseus/schema";

export const CHUNK_SIZE = 32;
export const PLOT_SIZE = 4096;
/** How far from themselves a builder can build, and how far the page shows. */
export const REACH = 24;
export const BLOCKS = ["grass", "water", "sand", "stone", "wood", "brick", "gold"];

// A builder is sent nine chunks at once.
Encoder.BUFFER_SIZE = 256 * 1024;

export const Chunk = schema({ cells: t.array("uint8") }, "Chunk");
export const Builder = schema({ x: t.uint16(), y: t.uint16() }, "Builder");
export const PlotState = schema(
  { builders: t.map(Builder), chunks: t.map(Chunk).view(), placed: t.uint32().default(0) },
  "PlotState",
);
export type PlotState = SchemaType<typeof PlotState>;

export type Place = { x: number; y: number };

export const chunkKeyOf = ({ x, y }: Place): string =>
  `${Math.floor(x / CHUNK_SIZE)},${Math.floor(y / CHUNK_SIZE)}`;

export const cellIndexOf = ({ x, y }: Place): number =>
  (y % CHUNK_SIZE) * CHUNK_SIZE + (x % CHUNK_SIZE);

export const isOnPlot = ({ x, y }: Place): boolean =>
  Math.min(x, y) >= 0 && Math.max(x, y) < PLOT_SIZE;

/** The keys of the chunk at a place and of those around it. */
export function chunksAround({ x, y }: Place): string[] {
  const steps = [-CHUNK_SIZE, 0, CHUNK_SIZE];
  const places = steps.flatMap((dx) => steps.map((dy) => ({ x: x + dx, y: y + dy })));
  return places.filter(isOnPlot).map(chunkKeyOf);
}

/** Lakes with sandy shores, in grass. */
export function untouchedChunk(key: string) {
  const [left = 0, top = 0] = key.split(",").map((part) => Number(part) * CHUNK_SIZE);
  const cells = Array.from({ length: CHUNK_SIZE ** 2 }, (_, index) => {
    const [x, y] = [left + (index % CHUNK_SIZE), top + Math.floor(index / CHUNK_SIZE)];
    const depth = Math.sin(x / 9 + Math.sin(y / 13)) + Math.cos(y / 7 + Math.sin(x / 17));
    return BLOCKS.indexOf(depth > 1.3 ? "water" : depth > 1.05 ? "sand" : "grass");
  });
  return new Chunk({ cells });
}
