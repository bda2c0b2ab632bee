export { type Destination, destinationAt, studyLevels } from "./atlas.ts";
export { Pilot, travel } from "./pilot.ts";
export { type RouteMap, routeMapOf } from "./routeMap.ts";
