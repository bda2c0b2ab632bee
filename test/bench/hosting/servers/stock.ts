// Stock Colyseus as its tutorials teach: a message per step, `number` fields, timers per room.
import { StockRoom, serve } from "./stockRoom.ts";

await serve(StockRoom);
