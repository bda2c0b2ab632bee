export { level1 } from "./level1.ts";
