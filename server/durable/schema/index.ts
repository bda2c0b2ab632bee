export { catchUp } from "./catchUp.ts";
export type { Evolution, Migration } from "./evolution.ts";
export { JsonMirror } from "./jsonMirror.ts";
export type { SavedState } from "./savedState.ts";
export { type Restored, StateSaver, type StateSaverOptions } from "./stateSaver.ts";
export { readTree, type SavedTree, type StateTree } from "./tree.ts";
export { fromJson, toJson, UnsavableError } from "./values.ts";
