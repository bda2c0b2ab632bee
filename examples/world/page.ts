import type { Room } from "@colyseus/sdk";
import { showConnection } from "../showConnection.ts";
import { BLOCKS, cellIndexOf, chunkKeyOf, type PlotState, REACH } from "./rules.ts";

const COLOURS = ["#4d9e4f", "#3b82c4", "#e2cf8e", "#8b8f98", "#8a5a2b", "#b5452f", "#f5c518"];
const CELLS_ACROSS = 2 * REACH + 1;
const STEPS: Record<string, { dx: number; dy: number }> = {
  ArrowLeft: { dx: -1, dy: 0 },
  ArrowRight: { dx: 1, dy: 0 },
  ArrowUp: { dx: 0, dy: -1 },
  ArrowDown: { dx: 0, dy: 1 },
};

export function showPlot(room: Room<unknown, PlotState>): void {
  const canvas = document.querySelector("canvas") as HTMLCanvasElement;
  const choice = document.querySelector("select") as HTMLSelectElement;
  showConnection(room);
  choice.append(...BLOCKS.map((name) => new Option(name, name, false, name === "brick")));

  addEventListener("keydown", (event) => {
    const step = event.target === choice ? undefined : STEPS[event.key];
    if (!step) return;
    event.preventDefault();
    room.send("walk", step);
  });
  canvas.onpointerdown = canvas.onpointermove = ({ buttons, offsetX, offsetY }) => {
    const cellAt = (offset: number) =>
      Math.floor((offset / canvas.clientWidth) * CELLS_ACROSS) - REACH;
    const [dx, dy] = [cellAt(offsetX), cellAt(offsetY)];
    if (buttons !== 1 || Math.max(Math.abs(dx), Math.abs(dy)) > REACH) return;
    room.send("place", { dx, dy, block: choice.value });
  };
  room.onStateChange((state) => draw(canvas, state, room.sessionId));
}

function draw(canvas: HTMLCanvasElement, { builders, chunks, placed }: PlotState, ownId: string) {
  const me = builders.get(ownId);
  const pen = canvas.getContext("2d");
  if (!me || !pen) return;
  const fill = (x: number, y: number, colour = "black") => {
    pen.fillStyle = colour;
    pen.fillRect(x - me.x + REACH, y - me.y + REACH, 1, 1);
  };
  canvas.width = canvas.height = CELLS_ACROSS;
  for (let y = me.y - REACH; y <= me.y + REACH; y++) {
    for (let x = me.x - REACH; x <= me.x + REACH; x++) {
      fill(x, y, COLOURS[chunks?.get(chunkKeyOf({ x, y }))?.cells[cellIndexOf({ x, y })] ?? -1]);
    }
  }
  for (const { x, y } of builders.values()) fill(x, y, "magenta");
  fill(me.x, me.y, "white");
  const where = `You are at ${me.x}, ${me.y}. Blocks placed: ${placed}.`;
  document.querySelector("#where")?.replaceChildren(where);
}
