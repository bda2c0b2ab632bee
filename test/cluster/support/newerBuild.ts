// Loaded before `ascent`, it makes the node a later build: one whose game has gained content.
import { ascentSave } from "../../../server/game/save.ts";

Object.assign(ascentSave, { content: ascentSave.content + 1 });
