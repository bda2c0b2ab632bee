import { Client } from "@colyseus/sdk";
import { showPlot } from "../page.ts";
import type { PlotState } from "../rules.ts";

const plot = new URLSearchParams(location.search).get("plot") ?? "commons";
const room = await new Client(location.origin).joinOrCreate<PlotState>("plot", { plot });
room.reconnection.minUptime = 0;
showPlot(room);
