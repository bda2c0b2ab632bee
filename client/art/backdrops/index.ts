import type { Region } from "../../../shared/content/levels/level.ts";
import { labyrinth } from "./labyrinth.ts";
import type { Layer } from "./layer.ts";
import { olympus } from "./olympus.ts";
import { palace } from "./palace.ts";
import { underworld } from "./underworld.ts";

/** Each paints its region's layers, the farthest first. */
export const BACKDROPS: Record<Region, () => Layer[]> = { underworld, olympus, palace, labyrinth };
